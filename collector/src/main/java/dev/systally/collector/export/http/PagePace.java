package dev.systally.collector.export.http;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Tells open pages how long to wait, so that all of them together cost well under 1% of a core. Not thread-safe. */
final class PagePace {
    /** The JIT compilers and the collector add once or twice as much to the time that the endpoint's thread takes. */
    private static final double SHARE_OF_A_CORE = 0.0025;

    /** Covers the first answers, which load classes, and a reader's clicks. */
    private static final double FREE_MILLIS = 500;

    private static final long USUAL_WAIT_MILLIS = 3000;
    private static final long LONGEST_WAIT_MILLIS = 30_000;

    private double owedMillis;
    private long lastNanos;

    /**
     * This thread's time on a processor, which Linux tells with no need to start JMX. Elsewhere it is the wall clock,
     * which slows the page when the machine is busy.
     */
    static long threadNanos() {
        try {
            return Long.parseLong(
                    Files.readString(Path.of("/proc/thread-self/schedstat")).split(" ", -1)[0]);
        } catch (IOException | NumberFormatException e) {
            return System.nanoTime();
        }
    }

    /** Counts the work on an answer that has just been made. */
    void worked(long costNanos, long nowNanos) {
        double repaid = owedMillis == 0 ? 0 : (nowNanos - lastNanos) / 1e6 * SHARE_OF_A_CORE;
        double owed = Math.max(0, owedMillis - repaid) + costNanos / 1e6;
        // A burst of clicks should not slow the page for minutes.
        owedMillis = Math.min(owed, FREE_MILLIS + LONGEST_WAIT_MILLIS * SHARE_OF_A_CORE);
        lastNanos = nowNanos;
    }

    long waitMillis(long windowMillis) {
        long usual = Math.min(USUAL_WAIT_MILLIS, windowMillis / 3);
        return Math.max(usual, Math.round((owedMillis - FREE_MILLIS) / SHARE_OF_A_CORE));
    }
}
