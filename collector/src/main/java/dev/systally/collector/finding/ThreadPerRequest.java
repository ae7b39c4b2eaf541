package dev.systally.collector.finding;

import java.util.Optional;

/** Threads are started for work that one which has ended could have done. A pool that fills up is no fault. */
final class ThreadPerRequest implements FindingRule {
    private static final int MIN_OUTSIDE_REQUESTS = 200;
    private static final int MIN_PER_SECOND = 5;

    private static final String FIX =
            "Hand the work to one executor that all requests share, and keep anything that has"
                    + " threads of its own, such as a pool, a `Timer` or a client, for the life of the application.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        if (!usage.target().equals(Starts.THREAD)) {
            return Optional.empty();
        }
        Calls starts = usage.calls();
        long needless = starts.repeats();
        if (!usage.recurs(needless, MIN_OUTSIDE_REQUESTS, MIN_PER_SECOND)) {
            return Optional.empty();
        }
        return Optional.of(usage.finding("thread-per-request", starts)
                .evidence(usage.rate(starts.count(), "new thread", "") + ". Each takes about "
                        + Starts.UNCOUNTED_PER_THREAD + " more syscalls to set up and to end.")
                .saves(needless, starts.elapsedNanos(needless))
                .fix(KnownFixes.or(FIX, "thread-per-request", starts))
                .build());
    }
}
