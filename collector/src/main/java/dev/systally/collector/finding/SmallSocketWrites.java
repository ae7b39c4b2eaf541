package dev.systally.collector.finding;

import dev.systally.collector.model.ExchangeStats;
import dev.systally.collector.term.Kind;
import java.util.Optional;

/** A message leaves on a stream socket in many small pieces. */
final class SmallSocketWrites implements FindingRule {
    /** A head, a body and the end of a chunked reply are three writes that no application can join. */
    static final int MIN_SAVED_PER_MESSAGE = 3;

    private static final String FIX = "Flush once, when the message is complete, and put a `BufferedOutputStream`"
            + " around a bare socket's stream. Leave it as it is if the peer needs each piece at once, as with"
            + " server-sent events.";

    /** The stream may be a client library's, where a buffer cannot be put, or would hide a flush that it needs. */
    private static final String FIX_FOR_A_CLIENT =
            "Put each message together in memory, write it with one call, and flush"
                    + " once. Leave it as it is if the peer needs each piece at once.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        if (usage.target().startsWith("udp")) {
            return Optional.empty();
        }
        Calls calls = usage.calls(Kind.SOCKET);
        // Each turn of a conversation needs a write of its own. Where the reads have no buffer either, a turn is many.
        long turns = calls.reads().carrying();
        if (calls.reads().areFields()) {
            turns = Math.min(turns, calls.writes().mostRuns());
        }
        long connections = calls.of("connect").count() + calls.of("accept").count();
        long flushes = Math.max(turns, Math.max(usage.requests(), connections));
        if (usage.requests() == 0) {
            // An event loop that serves many requests writes at least once for each.
            flushes = Math.max(flushes, usage.workload().allRequests());
        }
        Calls writes = calls.writes();
        // Each of a stream's events is a message too.
        flushes = Math.max(flushes, writes.leastRuns());
        ExchangeStats asked = usage.workload().exchanges(usage.route(), usage.target());
        if (asked != null) {
            if (writes.busiestSite()
                    .filter(site -> site.application() && !RoundTripFixes.framesItsOwnMessages(site))
                    .isEmpty()) {
                return Optional.empty();
            }
            flushes = Math.max(flushes, asked.exchanges());
        }
        if (writes.carrying() < (1 + MIN_SAVED_PER_MESSAGE) * flushes || writes.arePaced()) {
            return Optional.empty();
        }
        return SmallWrites.finding("small-socket-writes", usage, writes, flushes, "sockets")
                .map(finding ->
                        finding.fix(asked == null ? FIX : FIX_FOR_A_CLIENT).build());
    }
}
