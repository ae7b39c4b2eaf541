package dev.systally.benchmark.section;

import static dev.systally.benchmark.result.Estimate.number;

import dev.systally.benchmark.measure.CpuClock;
import dev.systally.benchmark.measure.Dialogue;
import dev.systally.benchmark.measure.Variant;
import dev.systally.benchmark.program.Growth;
import dev.systally.benchmark.result.Estimate;
import dev.systally.benchmark.result.Table;
import dev.systally.tests.fixture.Http;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** How the agent's time and memory grow, and where they stop. */
final class Scale {
    private static final List<Integer> SIZES = List.of(20, 200, 2000, 20_000);

    private Scale() {}

    static List<Table> run(Plan plan) throws IOException {
        Table growth = new Table(
                "Ten times as many",
                "One JVM under the agent for each thing that grows, and its twin without. Threads and connections stay"
                        + " open. Heap is what the agent's JVM holds beyond its twin after a scrape and a collection."
                        + " Scrapes leave out the JIT compilers. Times to make one are single, cold measurements.",
                "What grows",
                "Number",
                "Series",
                "Scrape, ms of CPU",
                "Heap, MB",
                "To make one, µs",
                "Without the agent");
        List<Integer> sizes = SIZES.subList(0, plan.effort < 0.1 ? 2 : SIZES.size());
        for (String what : List.of("routes", "files")) {
            grow(growth, what, sizes, plan.scaled(7));
        }
        for (String what : List.of("threads", "connections")) {
            grow(growth, what, sizes.subList(0, Math.min(3, sizes.size())), plan.scaled(7));
        }
        return List.of(atTheCaps(plan.scaled(9), plan.scaled(20)), growth);
    }

    private static Table atTheCaps(int jvms, int count) throws IOException {
        List<CpuClock.Lap> first = new ArrayList<>();
        for (int i = 1; i < jvms; i++) {
            try (Dialogue program = Dialogue.start(Growth.class, Variant.COUNTING)) {
                program.ask("everything 700");
                first.addAll(scrape(program, 1));
            }
        }
        try (Dialogue program = Dialogue.start(Growth.class, Variant.COUNTING)) {
            program.ask("everything 700");
            first.addAll(scrape(program, 1));
            List<CpuClock.Lap> later = scrape(program, count);
            if (program.jvm().metrics().requests("route", "(other)") == 0) {
                throw new IllegalStateException("700 routes did not reach the cap on routes");
            }
            Table table = new Table(
                    "A scrape at the caps",
                    "%s series, from 700 routes that each use a file of their own in every way. In ms of CPU."
                            .formatted(series(program)),
                    "Scrape",
                    "Without the JIT compilers",
                    "With them");
            table.row(
                    "The first, in " + jvms + " JVMs",
                    millis(first, CpuClock.Lap::working),
                    millis(first, CpuClock.Lap::total));
            table.row("The next " + count, millis(later, CpuClock.Lap::working), millis(later, CpuClock.Lap::total));
            return table;
        }
    }

    private static void grow(Table table, String what, List<Integer> sizes, int scrapes) throws IOException {
        try (Dialogue program = Dialogue.start(Growth.class, Variant.COUNTING);
                Dialogue twin = Dialogue.start(Growth.class, Variant.NONE)) {
            for (int size : sizes) {
                String order = what + " " + size;
                double[] plain = twin.ask(order);
                double nanos = program.ask(order)[0];
                table.row(
                        what,
                        number(size, 0),
                        series(program),
                        millis(scrape(program, scrapes), CpuClock.Lap::working),
                        number((program.ask(order)[1] - plain[1]) / 1e6, 1),
                        number(nanos / 1e3, 0),
                        number(plain[0] / 1e3, 0));
            }
        }
    }

    private static String series(Dialogue program) {
        return number(program.jvm().metrics().series().size(), 0);
    }

    private static List<CpuClock.Lap> scrape(Dialogue program, int times) throws IOException {
        List<CpuClock.Lap> laps = new ArrayList<>();
        CpuClock clock = new CpuClock(program.jvm().process());
        for (int i = 0; i < times; i++) {
            Http.get(program.jvm().agentUrl().resolve("metrics"));
            laps.add(clock.lap());
        }
        return laps;
    }

    private static String millis(List<CpuClock.Lap> laps, ToLongFunction<CpuClock.Lap> nanos) {
        return Estimate.of(
                        laps.stream().map(lap -> nanos.applyAsLong(lap) / 1e6).toList())
                .format(1);
    }
}
