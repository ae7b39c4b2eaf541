package dev.systally.collector.finding;

import dev.systally.collector.model.Direction;
import dev.systally.collector.model.Site;
import dev.systally.collector.term.Kind;
import java.util.Optional;
import java.util.regex.Pattern;

/** Threads keep putting themselves to sleep and waking one another: over a lock, or to hand on small pieces of work. */
final class LockContention implements FindingRule {
    // What is in order: a hand-off for each request and for each message to a peer, and the life of each new thread.
    private static final int PER_HAND_OFF = 6;
    private static final int PER_THREAD = 12;

    private static final int MIN_PER_REQUEST = 10;

    /** While the JVM warms up, a request wakes a compiler for each method that has become hot. */
    private static final int MIN_IN_REQUESTS = 2000;

    private static final int MIN_OUTSIDE_REQUESTS = 10_000;
    private static final int MIN_PER_SECOND = 2000;

    // A thread that waits for a monitor shows no frame for that. One that waits in any other way does.
    private static final Pattern LOCKING = Pattern.compile("\\.locks\\.(Reentrant|Stamped)");
    private static final Pattern WAITING = Pattern.compile("\\.(park|wait|sleep)");

    private static final String LOCK_FIX = "Hold the lock for less time and take it less often, or do without: a"
            + " `ConcurrentHashMap`, a `LongAdder`, or one object for each thread.";
    private static final String WAKE_FIX =
            "Hand work to another thread in larger pieces, or do it on this one, and wait"
                    + " once for all of it in place of a wait or a sleep for each item.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        Calls futexes = usage.calls().of("futex");
        long saved = futexes.count() - inOrder(usage);
        boolean often = usage.requests() > 0
                ? usage.inRequests(saved, MIN_IN_REQUESTS, MIN_PER_REQUEST)
                : usage.overTime(saved, MIN_OUTSIDE_REQUESTS, MIN_PER_SECOND) && isApplications(futexes);
        if (!often) {
            return Optional.empty();
        }
        Optional<Boolean> overLock = futexes.busiestSite().map(LockContention::isAtLock);
        String why = overLock.map(lock -> lock ? "waiting for a lock" : "waking one another")
                .orElse("waiting for a lock or waking one another");
        return Optional.of(usage.finding("lock-contention", futexes)
                .evidence(usage.rate(futexes.count(), "futex call", "") + ", from threads " + why + ".")
                .saves(saved, futexes.busyNanos(saved))
                .fix(overLock.map(lock -> lock ? LOCK_FIX : WAKE_FIX).orElse(LOCK_FIX + " " + WAKE_FIX))
                .build());
    }

    /** Outside requests, schedulers and pools wait all the time, and nothing in the application would change that. */
    private static boolean isApplications(Calls futexes) {
        return futexes.busiestSite().filter(Site::application).isPresent();
    }

    private static long inOrder(Usage usage) {
        long handOffs = usage.requests() > 0
                ? usage.requests()
                        + usage.calls()
                                .where(flow -> flow.kind() == Kind.SOCKET && flow.direction() == Direction.WRITE)
                                .count()
                : usage.workload().allRequests() + usage.workload().socketTransfers();
        return handOffs * PER_HAND_OFF + usage.calls().of("clone").count() * PER_THREAD;
    }

    private static boolean isAtLock(Site site) {
        return site.stack().isEmpty()
                || !WAITING.matcher(site.stack().get(0)).find()
                || site.stack().stream().anyMatch(LOCKING.asPredicate());
    }
}
