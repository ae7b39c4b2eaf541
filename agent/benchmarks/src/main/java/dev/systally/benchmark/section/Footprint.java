package dev.systally.benchmark.section;

import static dev.systally.benchmark.result.Estimate.number;

import dev.systally.benchmark.measure.Service;
import dev.systally.benchmark.measure.Variant;
import dev.systally.benchmark.result.Rounds;
import dev.systally.benchmark.result.Table;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Proc;
import dev.systally.tests.fixture.Program;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import dev.systally.tests.fixture.Shop;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.function.ToDoubleFunction;

/** What each variant adds to the shop's start-up and memory. */
final class Footprint {
    private static final String READY = Service.shop().ready();
    private static final int REQUESTS = 30;
    private static final int SCRAPES = 10;
    private static final Set<Variant> CLOSE = Set.of(Variant.NONE, Variant.AGAIN, Variant.IDLE, Variant.COUNTING);

    private record Sample(double startMillis, double residentMegabytes, double heapMegabytes) {}

    private Footprint() {}

    static List<Table> run(Plan plan) throws Exception {
        Set<Variant> variants = plan.variants(
                Variant.AGAIN,
                Variant.IDLE,
                Variant.COUNTING,
                Variant.EVERY_SYSCALL,
                Variant.ALL,
                Variant.JFR,
                Variant.OTEL,
                Variant.STRACE);
        Rounds<Variant, Sample> rounds = Rounds.run(
                variant -> plan.scaled(CLOSE.contains(variant) ? 9 : 2),
                variants,
                plan.random,
                variant -> measure(variant, plan.routes(Service.shop())));
        Table table = new Table(
                "Start-up and memory of the shop",
                ("From launch until the shop is open. Memory is in MB, after %d requests on each route and %d scrapes."
                                + " The heap is fixed and touched at the start, so that its sizing adds no noise:"
                                + " resident memory shows what lies outside it, and a full collection what lies"
                                + " inside. The jar is %s MB.")
                        .formatted(REQUESTS, SCRAPES, number(Files.size(Project.agentJar()) / 1e6, 1)),
                "Variant",
                "Rounds",
                "Start-up, ms",
                "Ratio",
                "Resident",
                "Added resident",
                "Added live heap",
                "Both");
        for (Variant variant : variants) {
            table.row(
                    variant.label(),
                    number(rounds.of(variant).size(), 0),
                    rounds.estimate(variant, Sample::startMillis).format(0),
                    variant == Variant.NONE
                            ? "1"
                            : rounds.ratio(variant, Variant.NONE, Sample::startMillis)
                                    .format(3),
                    number(rounds.estimate(variant, Sample::residentMegabytes).median(), 0),
                    added(rounds, variant, Sample::residentMegabytes),
                    added(rounds, variant, Sample::heapMegabytes),
                    added(rounds, variant, sample -> sample.residentMegabytes + sample.heapMegabytes));
        }
        return List.of(table);
    }

    private static String added(Rounds<Variant, Sample> rounds, Variant variant, ToDoubleFunction<Sample> figure) {
        return variant == Variant.NONE
                ? ""
                : rounds.difference(variant, Variant.NONE, figure).format(1);
    }

    private static Sample measure(Variant variant, List<String> routes) throws IOException {
        long start = System.nanoTime();
        // A pipe, because polling a file for the line would blur the time.
        try (Running running = variant.on(Shop.command())
                .flags("-Xms128m", "-Xmx128m", "-XX:+AlwaysPreTouch")
                .stdout(Redirect.PIPE)
                .start()) {
            BufferedReader stdout = running.process().inputReader();
            String ready = stdout.lines()
                    .filter(line -> line.startsWith(READY))
                    .findFirst()
                    .orElseThrow(() -> new IOException("the shop did not open: " + running));
            double startMillis = (System.nanoTime() - start) / 1e6;
            Thread drain = new Thread(new FutureTask<>(() -> stdout.transferTo(Writer.nullWriter())));
            drain.setDaemon(true);
            drain.start();

            Shop shop = new Shop(running, URI.create(ready.substring(READY.length())));
            routes.forEach(route -> shop.get(route, REQUESTS));
            for (int i = 0; i < SCRAPES && variant.isSystally(); i++) {
                shop.metrics();
            }
            long pid = running.process()
                    .children()
                    .mapToLong(ProcessHandle::pid)
                    .findFirst()
                    .orElse(running.pid());
            return new Sample(startMillis, new Proc(pid).residentBytes() / 1e6, liveHeap(pid) / 1e6);
        }
    }

    private static long liveHeap(long pid) {
        String histogram = Program.of(Jdk.CURRENT.tool("jcmd"), "-J-XX:TieredStopAtLevel=1", pid, "GC.class_histogram")
                .run()
                .succeeded()
                .stdout()
                .strip();
        // The last line is "Total", the objects and their bytes.
        return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1));
    }
}
