package dev.systally.collector.finding;

import java.util.Optional;

/** A thread waits by calling {@code Thread.yield} in a loop. */
final class YieldSpinning implements FindingRule {
    private static final int MIN_IN_REQUESTS = 1000;
    private static final int MIN_PER_REQUEST = 50;
    // A lock or a queue that yields a few times before it parks stays well under these.
    private static final int MIN_OUTSIDE_REQUESTS = 10_000;
    private static final int MIN_PER_SECOND = 5000;

    private static final String FIX = "Block until the work is ready: `BlockingQueue.take`, `CountDownLatch.await` or"
            + " `Future.get`. Waking up then takes some microseconds longer, and the core is free meanwhile.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        Calls yields = usage.calls().of("sched_yield");
        long count = yields.count();
        if (!usage.inRequests(count, MIN_IN_REQUESTS, MIN_PER_REQUEST)
                && !(usage.requests() == 0 && usage.overTime(count, MIN_OUTSIDE_REQUESTS, MIN_PER_SECOND))) {
            return Optional.empty();
        }
        return Optional.of(usage.finding("yield-spinning", yields)
                .evidence(usage.rate(count, "yield", "") + ".")
                .saves(count, yields.busyNanos(count))
                .fix(KnownFixes.or(FIX, "yield-spinning", yields))
                .build());
    }
}
