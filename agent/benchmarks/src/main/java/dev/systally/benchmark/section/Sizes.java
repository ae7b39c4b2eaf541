package dev.systally.benchmark.section;

import static dev.systally.benchmark.result.Estimate.number;

import dev.systally.benchmark.measure.Fork;
import dev.systally.benchmark.measure.Variant;
import dev.systally.benchmark.micro.CallSizes;
import dev.systally.benchmark.result.Estimate;
import dev.systally.benchmark.result.Table;
import java.io.IOException;
import java.util.List;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.TimeValue;

/** Why call size matters. */
final class Sizes {
    private static final int MIB = 1 << 20;

    private Sizes() {}

    static List<Table> run(Plan plan) throws Exception {
        int iterations = plan.scaled(9);
        Table table = new Table(
                "Time against bytes per call",
                "JMH, no agent, %d iterations in one JVM for each cell. The file stays in the page cache."
                        .formatted(iterations),
                "Bytes per call",
                "Write, ns",
                "Read, ns",
                "To write 1 MiB, ms",
                "To read 1 MiB, ms");
        for (int bytes = 1; bytes <= MIB; bytes *= 16) {
            Estimate write = nanos("write", bytes, iterations);
            Estimate read = nanos("read", bytes, iterations);
            double calls = (double) MIB / bytes;
            table.row(
                    number(bytes, 0),
                    write.format(0),
                    read.format(0),
                    number(calls * write.median() / 1e6, 2),
                    number(calls * read.median() / 1e6, 2));
        }
        return List.of(table);
    }

    private static Estimate nanos(String method, int bytes, int iterations) throws RunnerException, IOException {
        Options options = new Fork(CallSizes.class, method, Variant.NONE, 1)
                .options()
                .param("bytes", Integer.toString(bytes))
                .warmupIterations(2)
                .measurementIterations(iterations)
                .measurementTime(TimeValue.milliseconds(60))
                .build();
        return Estimate.of(new Runner(options)
                .runSingle().getAggregatedResult().getIterationResults().stream()
                        .map(iteration -> 1e9 / iteration.getPrimaryResult().getScore())
                        .toList());
    }
}
