package dev.systally.benchmark.measure;

import dev.systally.benchmark.job.JobRunner;
import dev.systally.benchmark.job.Workload;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Strace;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** One job in a JVM of its own, which runs it when told to. */
public final class RunningJob implements AutoCloseable {
    /** Runs before the one that is traced, so that its classes are loaded. */
    private static final int RUNS_BEFORE_TRACE = 1;

    private final Dialogue dialogue;
    private final CpuClock clock;

    /** The CPU of one run, and the checksum of what it read and wrote. */
    public record Run(CpuClock.Lap cpu, long checksum) {
        public double millis() {
            return cpu.working() / 1e6;
        }
    }

    /**
     * The calls on files, descriptors and sockets that any thread made during one run.
     *
     * @param data the folder of the job's own files
     */
    public record Traced(Strace calls, Path data, long checksum) {
        public Strace onOwnFiles() {
            return calls.on(data);
        }
    }

    public RunningJob(Workload workload, Variant variant) throws IOException {
        dialogue = new Dialogue(command(workload, variant)
                .flags("-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch")
                .stdout(Redirect.PIPE)
                .start());
        dialogue.answer();
        clock = new CpuClock(dialogue.jvm().process());
    }

    public static Traced trace(Workload workload, Variant variant) throws IOException {
        try (Dialogue traced = new Dialogue(command(workload, variant)
                // Otherwise the compilers keep asking how much memory is free.
                .flags("-XX:TieredStopAtLevel=1", "-XX:-UseDynamicNumberOfCompilerThreads")
                .strace()
                .stdout(Redirect.PIPE)
                .start())) {
            if (variant.isSystally()) {
                traced.jvm().agentUrl();
            }
            traced.answer();
            double checksum = 0;
            for (int run = 0; run <= RUNS_BEFORE_TRACE; run++) {
                traced.ask("run");
                checksum = traced.ask("check")[0];
            }
            Finished finished = traced.jvm().finish().succeeded();
            return new Traced(lastRun(finished.strace()), finished.folder().resolve("data"), (long) checksum);
        }
    }

    private static Strace lastRun(Strace all) {
        List<Strace.Call> calls = all.calls();
        int start = calls.stream().map(Strace.Call::path).toList().lastIndexOf(JobRunner.START);
        return new Strace(calls.subList(start, calls.size())).between(JobRunner.START, JobRunner.END);
    }

    private static Jvm command(Workload workload, Variant variant) {
        List<Path> classpath = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .map(Path::of)
                .toList();
        return variant.on(Jvm.main(JobRunner.class).classpath(classpath).args(workload));
    }

    public Run run() throws IOException {
        clock.lap();
        dialogue.ask("run");
        return new Run(clock.lap(), (long) dialogue.ask("check")[0]);
    }

    @Override
    public void close() {
        dialogue.close();
    }
}
