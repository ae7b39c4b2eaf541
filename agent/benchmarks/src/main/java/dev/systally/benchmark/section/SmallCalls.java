package dev.systally.benchmark.section;

import static dev.systally.benchmark.result.Estimate.number;

import dev.systally.benchmark.measure.Fork;
import dev.systally.benchmark.measure.Fork.Score;
import dev.systally.benchmark.measure.Variant;
import dev.systally.benchmark.micro.SmallFileReads;
import dev.systally.benchmark.micro.SmallFileWrites;
import dev.systally.benchmark.micro.SmallSocketWrites;
import dev.systally.benchmark.result.Rounds;
import dev.systally.benchmark.result.Table;
import java.util.List;

/** Batching, between no buffer and one written by hand. */
final class SmallCalls {
    private SmallCalls() {}

    static List<Table> writes(Plan plan) throws Exception {
        return List.of(
                table(plan, "11-byte writes to a file, with the spool on", SmallFileWrites.class, Variant.BATCHING),
                table(plan, "16-byte writes to a blocking channel", SmallSocketWrites.class, Variant.SOCKETS));
    }

    static Table reads(Plan plan) throws Exception {
        return table(plan, "1-byte reads of a file", SmallFileReads.class, Variant.ALL);
    }

    private static Table table(Plan plan, String title, Class<?> benchmarks, Variant batching) throws Exception {
        Fork unbuffered = new Fork(benchmarks, "unbuffered", Variant.NONE, 1);
        Fork batched = new Fork(benchmarks, "unbuffered", batching, 1);
        Fork byHand = new Fork(benchmarks, "buffered", Variant.NONE, 1);
        int count = plan.scaled(6);
        Rounds<Fork, Score> rounds = Rounds.run(count, List.of(unbuffered, batched, byHand), plan.random, Fork::run);
        Table table = new Table(
                title,
                "JMH, %d rounds, each in new JVMs. The buffer written by hand holds 8 KiB.".formatted(count),
                "Variant",
                "ns per call",
                "Times faster than unbuffered",
                "Time over that by hand",
                "B/op");
        for (Fork fork : List.of(unbuffered, batched, byHand)) {
            table.row(
                    fork.equals(unbuffered)
                            ? "Unbuffered"
                            : fork.equals(byHand) ? "Buffered by hand" : batching.label(),
                    rounds.estimate(fork, Score::nanos).format(1),
                    fork.equals(unbuffered)
                            ? "1"
                            : rounds.ratio(unbuffered, fork, Score::nanos).format(1),
                    fork.equals(byHand)
                            ? "1"
                            : rounds.ratio(fork, byHand, Score::nanos).format(2),
                    number(rounds.estimate(fork, Score::bytes).median(), 2));
        }
        return table;
    }
}
