package dev.systally.collector.finding;

import dev.systally.collector.term.Kind;
import java.util.Optional;

/** One piece of work asks another service many small questions, and waits for each answer. */
final class ChattyRoundTrips implements FindingRule {
    private static final int MIN_TRIPS = 100;
    private static final int MIN_PER_REQUEST = 10;
    private static final int MIN_TRIPS_OUTSIDE_REQUESTS = 1000;
    private static final int MIN_PER_SECOND = 100;
    private static final int ASSUMED_BATCH = 100;
    // A write, a read that finds nothing, a poll and a read. Any more have another cause.
    private static final int MOST_CALLS_PER_TRIP = 4;

    private static final String FIX = "Ask for everything in one exchange: send all the questions before reading the"
            + " first answer (a pipeline), or use the peer's bulk form, such as a join or a multi-get.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        if (usage.target().contains(":in:")) {
            return Optional.empty();
        }
        Calls calls = usage.calls(Kind.SOCKET);
        Calls writes = calls.writes();
        long trips =
                Math.min(writes.carryingUpTo(Calls.SMALL_BYTES), calls.reads().carrying());
        // Outside requests, the trips may be an event loop's, made for all of them.
        boolean chatty = usage.requests() > 0
                ? usage.inRequests(trips, MIN_TRIPS, MIN_PER_REQUEST)
                : usage.overTime(trips, MIN_TRIPS_OUTSIDE_REQUESTS, MIN_PER_SECOND)
                        && trips >= MIN_PER_REQUEST * usage.workload().allRequests();
        if (!chatty) {
            return Optional.empty();
        }
        long needed = Math.max(
                usage.requests() > 0 ? usage.requests() : trips / ASSUMED_BATCH, calls.bytes() / Calls.BUFFER_BYTES);
        if (needed * 2 > trips) {
            return Optional.empty();
        }
        long saved = (long) (Math.min(calls.count(), MOST_CALLS_PER_TRIP * trips) * (1 - (double) needed / trips));
        return Optional.of(usage.finding("chatty-round-trips", writes)
                .evidence(usage.rate(trips, "round trip", " to " + usage.target()) + ", sending "
                        + Figures.bytes(writes.bytes() / trips) + " and receiving "
                        + Figures.bytes(calls.reads().bytes() / trips) + " on average.")
                .saves(saved, calls.elapsedNanos(saved))
                .fix(FIX)
                .build());
    }
}
