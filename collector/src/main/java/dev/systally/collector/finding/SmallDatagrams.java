package dev.systally.collector.finding;

import dev.systally.collector.model.Direction;
import dev.systally.collector.term.Kind;
import java.util.Optional;

/** Many small datagrams leave where one would hold them all. */
final class SmallDatagrams implements FindingRule {
    /** What fits in one Ethernet frame, with room for tunnels. */
    private static final int FULL_BYTES = 1400;

    private static final int SMALL_BYTES = 256;

    /** Outside requests, a record is taken to be able to wait a tenth of a second. */
    private static final int SENDS_PER_SECOND = 10;

    private static final String FIX =
            "Join the records into datagrams of up to 1,400 bytes, if the receiver can split them"
                    + " again: StatsD and InfluxDB take one on each line. A datagram that is lost then takes more with it.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        if (!usage.target().startsWith("udp") || usage.workload().isBatched(usage.target(), Direction.WRITE)) {
            return Optional.empty();
        }
        Calls calls = usage.calls(Kind.SOCKET);
        Calls sends = calls.writes();
        long turns = usage.workload().on(usage.target()).reads().succeeded();
        long units = usage.requests() > 0
                ? usage.requests()
                : (long) (usage.workload().seconds() * SENDS_PER_SECOND);
        long needed = Math.max(Math.max(turns, units), sends.bytes() / FULL_BYTES);
        long saved = sends.carryingUpTo(SMALL_BYTES) - needed;
        if (saved < SmallSocketWrites.MIN_SAVED_PER_MESSAGE * needed || !usage.matters(saved) || sends.arePaced()) {
            return Optional.empty();
        }
        Finding.Builder finding = usage.finding("small-datagrams", sends)
                .evidence(usage.rate(sends.carrying(), "datagram", " to " + usage.target()) + ", of "
                        + Figures.bytes(sends.meanBytes()) + " on average.")
                .saves(saved, sends.busyNanos(saved))
                .fix(KnownFixes.or(FIX, "small-datagrams", sends));
        long cured = BatchOffer.byHolding("datagrams", usage, sends, Math.max(turns, usage.requests()));
        return Optional.of(
                BatchOffer.add(finding, usage, "datagrams", saved, cured).build());
    }
}
