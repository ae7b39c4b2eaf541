package dev.systally.benchmark.section;

import static dev.systally.benchmark.result.Estimate.number;

import dev.systally.benchmark.measure.Variant;
import dev.systally.benchmark.program.EmptyMain;
import dev.systally.benchmark.result.Estimate;
import dev.systally.benchmark.result.Rounds;
import dev.systally.benchmark.result.Table;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Project;
import java.util.List;
import java.util.Set;

/** What each variant adds to a JVM that does nothing. */
final class EmptyStart {
    private EmptyStart() {}

    static List<Table> run(Plan plan) throws Exception {
        Set<Variant> variants = plan.variants(
                Variant.AGAIN,
                Variant.IDLE,
                Variant.COUNTING,
                Variant.BATCHING,
                Variant.JFR_DEFAULT,
                Variant.OTEL,
                Variant.STRACE);
        Rounds<Variant, Double> rounds = Rounds.run(
                variant -> plan.scaled(variant == Variant.OTEL ? 3 : 15), variants, plan.random, EmptyStart::millis);
        Table table = new Table(
                "Start-up of an empty `main`",
                "From launch to exit, in ms. The last column divides what a variant adds by what JFR adds.",
                "Variant",
                "Rounds",
                "Time",
                "Added",
                "Of JFR's");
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
                    variant == Variant.NONE || Double.isNaN(jfr) ? "" : number(added.median() / jfr, 2));
        }
        return List.of(table);
    }

    private static Estimate added(Rounds<Variant, Double> rounds, Variant variant) {
        return rounds.difference(variant, Variant.NONE, time -> time);
    }

    private static double millis(Variant variant) {
        Jvm jvm = variant.on(Jvm.main(EmptyMain.class).classpath(List.of(Project.classes())));
        long start = System.nanoTime();
        jvm.run().succeeded();
        return (System.nanoTime() - start) / 1e6;
    }
}
