package dev.systally.benchmark.measure;

import dev.systally.tests.fixture.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** One JMH benchmark in a JVM of its own. It is short, so that a section can have many, in shuffled rounds. */
public record Fork(Class<?> benchmarks, String method, Variant variant, int threads) {
    /** Nanoseconds of one core, and bytes allocated, per operation. */
    public record Score(double nanos, double bytes) {}

    public Score run() throws RunnerException, IOException {
        RunResult result = new Runner(options().addProfiler(GCProfiler.class).build()).runSingle();
        // Threads beyond the cores only wait their turn, which an average time would charge to the operation.
        int cores = Math.min(threads, Runtime.getRuntime().availableProcessors());
        return new Score(
                cores * 1e9 / result.getPrimaryResult().getStatistics().getPercentile(50),
                Objects.requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"))
                        .getStatistics()
                        .getPercentile(50));
    }

    public ChainedOptionsBuilder options() throws IOException {
        Path folder = Files.createTempDirectory(
                Files.createDirectories(Project.target().resolve("forks")), "jmh");
        List<String> flags = new ArrayList<>(variant.flags());
        flags.add("-Djava.io.tmpdir=" + folder);
        // Many threads on few cores leave the compiler little time, and need many time slices each to even out.
        TimeValue iteration = TimeValue.milliseconds(threads == 1 ? 150 : 350);
        return new OptionsBuilder()
                .include(Pattern.quote(benchmarks.getName() + "." + method) + "$")
                .jvmArgs(flags.toArray(String[]::new))
                .mode(Mode.Throughput)
                .forks(1)
                .threads(threads)
                .warmupIterations(threads == 1 ? 10 : 6)
                .warmupTime(iteration)
                .measurementIterations(3)
                .measurementTime(iteration)
                .shouldFailOnError(true)
                .output(folder.resolve("output").toString());
    }
}
