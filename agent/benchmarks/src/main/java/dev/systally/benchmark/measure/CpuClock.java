package dev.systally.benchmark.measure;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** User and system time of a process and its children. The scheduler's figures are in ns, where stat's are in 10 ms. */
public final class CpuClock {
    private static final long TICK_NANOS = 10_000_000;

    private final List<ProcessHandle> processes;
    private final Map<Path, Long> earlier = new HashMap<>();
    private long earlierTotal;

    /** Nanoseconds in the JIT compilers, and in all other threads: the collector's and an agent's too. */
    public record Lap(long compiling, long working) {
        public long total() {
            return compiling + working;
        }
    }

    public CpuClock(Process process) throws IOException {
        if (!Files.exists(Path.of("/proc/self/schedstat"))) {
            throw new IOException("CPU time is read from /proc/PID/schedstat, which this system lacks");
        }
        processes = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        lap();
    }

    /** What was used since the last lap. */
    public Lap lap() throws IOException {
        long compiling = 0;
        long working = 0;
        for (ProcessHandle process : processes) {
            try (DirectoryStream<Path> threads =
                    Files.newDirectoryStream(Path.of("/proc/" + process.pid() + "/task"))) {
                for (Path thread : threads) {
                    Lap used = lapOf(thread);
                    compiling += used.compiling;
                    working += used.working;
                }
            }
        }
        return new Lap(compiling, working + ofEndedThreads(compiling + working));
    }

    /** Only the process's own total has these, and its rounding hides anything up to a tick each of user and system time. */
    private long ofEndedThreads(long ofLiveThreads) {
        long total = processes.stream()
                .mapToLong(process ->
                        process.info().totalCpuDuration().orElse(Duration.ZERO).toNanos())
                .sum();
        long missed = total - earlierTotal - ofLiveThreads;
        earlierTotal = total;
        return missed > 2 * TICK_NANOS ? missed : 0;
    }

    private Lap lapOf(Path thread) throws IOException {
        try {
            String figures = Files.readString(thread.resolve("schedstat"));
            long now = Long.parseLong(figures.substring(0, figures.indexOf(' ')));
            long used = now - earlier.getOrDefault(thread, 0L);
            earlier.put(thread, now);
            return used > 0 && Files.readString(thread.resolve("comm")).contains(" CompilerThre")
                    ? new Lap(used, 0)
                    : new Lap(0, used);
        } catch (IOException e) {
            if (Files.exists(thread)) {
                throw e;
            }
            return new Lap(0, 0);
        }
    }
}
