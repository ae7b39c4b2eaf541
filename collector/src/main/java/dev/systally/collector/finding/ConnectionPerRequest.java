package dev.systally.collector.finding;

import dev.systally.collector.model.Flow;
import dev.systally.collector.model.Site;
import dev.systally.collector.term.Kind;
import java.util.Optional;
import java.util.function.Predicate;

/** A connection to one peer is made, used and closed, again and again. A pool that fills up closes none. */
final class ConnectionPerRequest implements FindingRule {
    private static final int MIN_OUTSIDE_REQUESTS = 200;
    private static final int MIN_PER_SECOND = 5;

    private static final Predicate<Flow> SETS_UP =
            Calls.named("socket", "bind", "setsockopt", "getsockopt", "getsockname", "getpeername", "fcntl");
    private static final Predicate<Flow> BEGINS_OR_ENDS =
            SETS_UP.or(Calls.named("connect", "shutdown", "dup", "close"));

    private static final String FIX =
            "Keep the connection and use it again: make one client or pool at start-up, and share"
                    + " it. That saves each handshake and login too.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        if (!usage.target().contains(":out:") || isManyPeers(usage.target())) {
            return Optional.empty();
        }
        Calls calls = usage.calls();
        Calls connects = calls.of("connect");
        long made = connects.count() - connects.sum(Flow::failed);
        Calls byAnyRoute = usage.workload().on(usage.target());
        // A connect that does not wait shows no refusal, but one that was refused sends nothing.
        long discarded =
                Math.min(byAnyRoute.of("close").count(), byAnyRoute.writes().carrying());
        if (!usage.recurs(Math.min(made, discarded), MIN_OUTSIDE_REQUESTS, MIN_PER_SECOND) || discarded * 2 < made) {
            return Optional.empty();
        }
        // A socket has no peer until it connects, so the calls before that are shared out.
        long unnamed =
                usage.ofRoute(SETS_UP.and(ConnectionPerRequest::hasNoPeer)).count()
                        * connects.count()
                        / usage.ofRoute(Calls.named("connect")).count();
        Calls spared = calls.where(BEGINS_OR_ENDS);
        long saved = spared.count() + unnamed + login(calls, connects);
        return Optional.of(usage.finding("connection-per-request", connects)
                .evidence(usage.rate(made, "new connection", " to " + usage.target()) + ", each closed after "
                        + Figures.counted((double) calls.writes().carrying() / made, "write")
                        + ".")
                .saves(saved, spared.elapsedNanos(saved))
                .fix(KnownFixes.or(FIX, "connection-per-request", connects))
                .build());
    }

    /** An estimate of the talk that comes with connecting: what the same line sends and reads, if others do the work. */
    private static long login(Calls calls, Calls connects) {
        String line = connects.busiestSite().map(Site::frame).orElse("");
        Calls talk = calls.where(BEGINS_OR_ENDS.negate());
        long login = talk.from(site -> site.frame().equals(line));
        return login < talk.count() ? login : 0;
    }

    /** Each connection may have gone somewhere new. */
    private static boolean isManyPeers(String target) {
        return !target.startsWith("unix") && target.contains("*");
    }

    private static boolean hasNoPeer(Flow flow) {
        return flow.kind() == Kind.SOCKET
                && (flow.target().isEmpty() || flow.target().equals("udp"));
    }
}
