package dev.systally.benchmark.section;

import static dev.systally.benchmark.result.Estimate.number;

import dev.systally.benchmark.measure.Variant;
import dev.systally.benchmark.program.EmptyMain;
import dev.systally.benchmark.result.Estimate;
import dev.systally.benchmark.result.Rounds;
import dev.systally.benchmark.result.Table;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import org.apache.commons.math3.stat.StatUtils;

/** What each variant adds to a JVM that does nothing. */
final class EmptyStart {
    private EmptyStart() {}

    static List<Table> run(Plan plan) throws Exception {
        Set<Variant> variants = plan.variants(
                Variant.AGAIN,
                Variant.IDLE,
                Variant.COUNTING,
                Variant.EVERY_SYSCALL,
                Variant.ALL,
                Variant.JFR_DEFAULT,
                Variant.OTEL,
                Variant.STRACE);
        Rounds<Variant, Double> rounds = Rounds.run(
                variant -> plan.scaled(variant == Variant.OTEL ? 3 : 15), variants, plan.random, EmptyStart::millis);
        Table table = new Table(
                "Start-up of an empty `main`",
                "From launch to exit, in ms, and that as a share of what JFR adds. Syscalls are strace's count for all"
                        + " threads, the JIT compilers' too, as the median of three more runs.",
                "Variant",
                "Rounds",
                "Time",
                "Added",
                "Of JFR's",
                "Added syscalls");
        double plainCalls = syscalls(Variant.NONE);
        double jfr = variants.contains(Variant.JFR_DEFAULT)
                ? added(rounds, Variant.JFR_DEFAULT).median()
                : Double.NaN;
        for (Variant variant : variants) {
            Estimate added = added(rounds, variant);
            table.row(
                    variant.label(),
                    number(rounds.of(variant).size(), 0),
                    rounds.estimate(variant, time -> time).format(0),
                    variant == Variant.NONE ? "" : added.format(0),
                    variant == Variant.NONE || Double.isNaN(jfr) ? "" : number(added.median() / jfr, 2),
                    variant.isSystally() || variant == Variant.IDLE ? number(syscalls(variant) - plainCalls, 0) : "");
        }
        return List.of(table);
    }

    private static Estimate added(Rounds<Variant, Double> rounds, Variant variant) {
        return rounds.difference(variant, Variant.NONE, time -> time);
    }

    private static Jvm command(Variant variant) {
        return variant.on(Jvm.main(EmptyMain.class).classpath(List.of(Project.classes())));
    }

    private static double syscalls(Variant variant) throws IOException {
        double[] totals = new double[3];
        for (int i = 0; i < totals.length; i++) {
            Finished run = command(variant)
                    .under("strace", "-f", "-c", "-U", "calls,name", "-o", "summary")
                    .run()
                    .succeeded();
            List<String> rows = Files.readAllLines(run.folder().resolve("summary"));
            totals[i] = Long.parseLong(
                    rows.get(rows.size() - 1).replace("total", "").strip());
        }
        return StatUtils.percentile(totals, 50);
    }

    private static double millis(Variant variant) {
        Jvm jvm = command(variant);
        long start = System.nanoTime();
        jvm.run().succeeded();
        return (System.nanoTime() - start) / 1e6;
    }
}
