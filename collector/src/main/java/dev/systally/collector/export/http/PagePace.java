package dev.systally.collector.export.http;

/** Tells open pages how long to wait, so that all of them together cost well under 1% of a core. Not thread-safe. */
final class PagePace {
    /** The JIT compilers and the collector add about as much again to the time that the endpoint's thread takes. */
    private static final double SHARE_OF_A_CORE = 0.004;

    /** Covers the first answers, which load classes, and a reader's clicks. */
    private static final double FREE_MILLIS = 500;

    private static final long USUAL_WAIT_MILLIS = 3000;
    private static final long LONGEST_WAIT_MILLIS = 30_000;

    private double owedMillis;
    private long lastNanos;

    /** Counts the work on one answer. It is wall time, so a JVM that is short of CPU is asked less often. */
    void worked(long startNanos, long endNanos) {
        double repaid = owedMillis == 0 ? 0 : (startNanos - lastNanos) / 1e6 * SHARE_OF_A_CORE;
        double owed = Math.max(0, owedMillis - repaid) + (endNanos - startNanos) / 1e6;
        // One long pause of the JVM should not slow the page for minutes.
        owedMillis = Math.min(owed, FREE_MILLIS + LONGEST_WAIT_MILLIS * SHARE_OF_A_CORE);
        lastNanos = endNanos;
    }

    long waitMillis(long windowMillis) {
        long usual = Math.min(USUAL_WAIT_MILLIS, windowMillis / 3);
        return Math.max(usual, Math.round((owedMillis - FREE_MILLIS) / SHARE_OF_A_CORE));
    }
}
