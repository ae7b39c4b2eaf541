package dev.systally.collector.finding;

import dev.systally.collector.term.Kind;
import java.util.Optional;

/** A message leaves on a stream socket in many small pieces. */
final class SmallSocketWrites implements FindingRule {
    /** A head, a body and the end of a chunked reply are three writes that no application can join. */
    static final int MIN_SAVED_PER_MESSAGE = 3;

    private static final String FIX = "Flush once, when the message is complete, and put a `BufferedOutputStream`"
            + " around a bare socket's stream. Leave it as it is if the peer needs each piece at once, as with"
            + " server-sent events.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        if (usage.target().startsWith("udp")) {
            return Optional.empty();
        }
        Calls calls = usage.calls(Kind.SOCKET);
        // Each turn of a conversation needs a write of its own.
        long turns = calls.reads().carrying();
        long connections = calls.of("connect").count() + calls.of("accept").count();
        long flushes = Math.max(turns, Math.max(usage.requests(), connections));
        if (usage.requests() == 0) {
            // An event loop that serves many requests writes at least once for each.
            flushes = Math.max(flushes, usage.workload().allRequests());
        }
        Calls writes = calls.writes();
        if (writes.carrying() < (1 + MIN_SAVED_PER_MESSAGE) * flushes || writes.arePaced()) {
            return Optional.empty();
        }
        return SmallWrites.finding("small-socket-writes", usage, writes, flushes, "sockets")
                .map(finding -> finding.fix(FIX).build());
    }
}
