package dev.systally.benchmark.section;

import static dev.systally.benchmark.result.Estimate.number;

import dev.systally.benchmark.job.Workload;
import dev.systally.benchmark.measure.RunningJob;
import dev.systally.benchmark.measure.RunningJob.Run;
import dev.systally.benchmark.measure.RunningJob.Traced;
import dev.systally.benchmark.measure.Variant;
import dev.systally.benchmark.result.Estimate;
import dev.systally.benchmark.result.Rounds;
import dev.systally.benchmark.result.Table;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What {@code batch=all} does to work on files. It fails unless every run of a job has the same result. */
final class Jobs {
    private static final int ROUNDS = 30;
    private static final int MOST_WARM_UP_SECONDS = 20;

    /** A JVM is warm once its compilers have taken under 2% of this many runs in a row. */
    private static final int QUIET_RUNS = 5;

    private Jobs() {}

    /** Milliseconds of CPU for a run without batching, and how many times that it takes with. */
    private record Cost(Estimate millis, Estimate ratio) {}

    static Table corpus(Plan plan) throws Exception {
        Table table = new Table(
                "Other people's software",
                "One run of each job in a warm JVM, with no agent and with `batch=all`. Syscalls are strace's count"
                        + " of those on files, descriptors and sockets. " + method(plan),
                "Job",
                "Syscalls",
                "With `batch=all`",
                "On its own files",
                "With `batch=all`",
                "CPU, ms",
                "CPU with `batch=all`");
        for (Workload workload : chosen(plan, Workload.corpus())) {
            Traced plain = RunningJob.trace(workload, Variant.NONE);
            Traced batched = RunningJob.trace(workload, Variant.ALL);
            requireSame(workload, Stream.of(plain.checksum(), batched.checksum()));
            Cost cost = cost(plan, workload, Variant.NONE, Variant.ALL);
            table.row(
                    workload.label(),
                    number(plain.calls().calls().size(), 0),
                    number(batched.calls().calls().size(), 0),
                    number(plain.onOwnFiles().calls().size(), 0),
                    number(batched.onOwnFiles().calls().size(), 0),
                    number(cost.millis.median(), 0),
                    cost.ratio.format(2));
        }
        return table;
    }

    static Table hopeless(Plan plan) throws Exception {
        Table table = new Table(
                "Reads that read-ahead cannot help",
                "The jobs do nothing but read. " + method(plan),
                "Job",
                "CPU with counting, ms",
                "`batch=reads` over counting",
                "`batch=all` over counting");
        for (Workload workload : chosen(plan, Workload.hopeless())) {
            Cost reads = cost(plan, workload, Variant.COUNTING, Variant.READS);
            Cost all = cost(plan, workload, Variant.COUNTING, Variant.ALL);
            table.row(workload.label(), number(all.millis.median(), 1), reads.ratio.format(3), all.ratio.format(3));
        }
        return table;
    }

    private static String method(Plan plan) {
        return "CPU is that of the process less its JIT compilers, over %d paired rounds in each of %d pairs of JVMs."
                .formatted(plan.scaled(ROUNDS), plan.fleets);
    }

    private static List<Workload> chosen(Plan plan, Set<Workload> workloads) {
        return workloads.stream().filter(plan.jobs::contains).toList();
    }

    private static Cost cost(Plan plan, Workload workload, Variant baseline, Variant batching) throws Exception {
        System.err.println("  " + workload.label());
        List<List<Double>> millis = new ArrayList<>();
        List<List<Double>> ratios = new ArrayList<>();
        for (int fleet = 0; fleet < plan.fleets; fleet++) {
            try (RunningJob plain = new RunningJob(workload, baseline);
                    RunningJob batched = new RunningJob(workload, batching)) {
                warmUp(plan, plain);
                warmUp(plan, batched);
                Rounds<RunningJob, Run> rounds =
                        Rounds.run(plan.scaled(ROUNDS), List.of(plain, batched), plan.random, RunningJob::run);
                requireSame(
                        workload,
                        Stream.concat(rounds.of(plain).stream(), rounds.of(batched).stream())
                                .map(Run::checksum));
                millis.add(rounds.of(plain, Run::millis));
                ratios.add(rounds.ratios(batched, plain, Run::millis));
            }
        }
        return new Cost(Estimate.ofGroups(millis), Estimate.ofGroups(ratios));
    }

    private static void warmUp(Plan plan, RunningJob job) throws IOException {
        long deadline = System.nanoTime()
                + Duration.ofSeconds(plan.scaled(MOST_WARM_UP_SECONDS)).toNanos();
        for (int quiet = 0; quiet < QUIET_RUNS && System.nanoTime() - deadline < 0; ) {
            Run run = job.run();
            quiet = run.cpu().compiling() < run.cpu().total() / 50 ? quiet + 1 : 0;
        }
    }

    private static void requireSame(Workload workload, Stream<Long> checksums) {
        if (checksums.distinct().count() != 1) {
            throw new IllegalStateException(workload + " did not give the same result in every run");
        }
    }
}
