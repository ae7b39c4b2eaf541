package dev.systally.collector.finding;

import dev.systally.collector.model.Direction;
import dev.systally.collector.model.Flow;
import dev.systally.collector.term.Kind;
import java.util.Collections;
import java.util.Comparator;
import java.util.Optional;

/** A loop keeps asking whether anything has come, and almost always nothing has. */
final class BusyPolling implements FindingRule {
    private static final int MIN_IN_REQUESTS = 200;
    private static final int MIN_PER_REQUEST = 20;
    private static final int MIN_OUTSIDE_REQUESTS = 1000;
    private static final int MIN_PER_SECOND = 200;
    // A healthy event loop comes up empty too, but about as often as it finds work.
    private static final int IDLE_PER_USEFUL = 10;

    private static final String FIX = "Wait in the kernel: call `Selector.select()` in place of `selectNow()`, or make"
            + " a blocking read in place of a loop over `available()` or a non-blocking one. Another thread can end"
            + " the wait with `wakeup()` or `close()`.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        // Nearly every ioctl on a socket, pipe or terminal is available(). One that no read followed found nothing.
        Calls polls = usage.calls().where(flow -> fruitless(flow) * 2 > flow.calls() || asksAvailable(flow));
        long unanswered = polls.where(BusyPolling::asksAvailable).count()
                - usage.calls().reads().carrying();
        long idle = polls.sum(BusyPolling::fruitless) + Math.max(0, unanswered);
        long useful = usage.requests() > 0
                ? usage.calls().carrying()
                : Math.max(usage.calls().carrying(), usage.workload().socketTransfers());
        boolean often = usage.requests() > 0
                ? usage.inRequests(idle, MIN_IN_REQUESTS, MIN_PER_REQUEST)
                : usage.overTime(idle, MIN_OUTSIDE_REQUESTS, MIN_PER_SECOND);
        if (!often || idle < IDLE_PER_USEFUL * useful) {
            return Optional.empty();
        }
        String on = usage.target().isEmpty() ? "" : " on " + usage.target();
        String syscall = Collections.max(polls.flows(), Comparator.comparingLong(Flow::calls))
                .syscall();
        return Optional.of(usage.finding("busy-polling", polls)
                .evidence(usage.rate(polls.count(), syscall + " call", on) + ", of which "
                        + Figures.percent(idle, polls.count()) + " found nothing ready.")
                .saves(idle, polls.busyNanos(idle))
                .fix(FIX)
                .build());
    }

    private static boolean asksAvailable(Flow flow) {
        return flow.syscall().equals("ioctl") && flow.kind() != Kind.FILE && flow.empty() == 0;
    }

    private static long fruitless(Flow flow) {
        return flow.empty() + (flow.direction() == Direction.WRITE ? 0 : flow.wouldBlock());
    }
}
