package dev.systally.collector.budget;

import dev.systally.collector.finding.RoundTripFixes;
import dev.systally.collector.model.Direction;
import dev.systally.collector.model.ExchangeSite;
import dev.systally.collector.model.ExchangeStats;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.Site;
import dev.systally.collector.term.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a limit is on: all I/O calls, one syscall, a group that does not depend on scheduling, or exchanges. */
final class Measure {
    static final Measure ALL = new Measure("all");
    static final Measure WRITES = new Measure("writes");
    static final Measure OPENS = new Measure("opens");
    static final Measure LOOKUPS = new Measure("lookups");
    static final Measure SYNCS = new Measure("syncs");
    static final Measure EXCHANGES = new Measure("exchanges");

    /** The peer's label follows, or its end from a colon on, such as the port. */
    static final String WITH_PEER = "exchanges@";

    private static final Map<String, Set<String>> GROUPS = Map.of(
            OPENS.name, Set.of("open"),
            LOOKUPS.name, Set.of("stat", "access", "readlink"),
            SYNCS.name, Set.of("fsync", "msync"));

    private final String name;

    private Measure(String name) {
        this.name = name;
    }

    /** The name is in lower case. */
    static Optional<Measure> named(String name, Set<String> syscalls) {
        Measure measure = new Measure(name);
        boolean known = List.of(ALL, WRITES, EXCHANGES).contains(measure)
                || GROUPS.containsKey(name)
                || syscalls.contains(name)
                || (measure.isForOnePeer() && name.length() > WITH_PEER.length());
        return known ? Optional.of(measure) : Optional.empty();
    }

    static Measure withPeer(String peer) {
        return new Measure(WITH_PEER + peer);
    }

    boolean isForOnePeer() {
        return name.startsWith(WITH_PEER);
    }

    long of(RouteTally route) {
        return route.flows().stream().mapToLong(this::of).sum()
                + exchanges(route).mapToLong(ExchangeStats::exchanges).sum();
    }

    private long of(Flow flow) {
        if (equals(ALL)) {
            return isHookedIo(flow) ? flow.calls() : 0;
        }
        if (equals(WRITES)) {
            // Threads wake each other through pipes and eventfds. And a reader that falls behind costs a writer two
            // calls: one that is cut short, and one that is refused.
            boolean counted = flow.direction() == Direction.WRITE
                    && isHookedIo(flow)
                    && flow.kind() != Kind.PIPE
                    && flow.kind() != Kind.OTHER;
            return counted ? Math.max(0, flow.calls() - 2 * flow.wouldBlock()) : 0;
        }
        Set<String> group = GROUPS.get(name);
        boolean counted =
                group == null ? name.equals(flow.syscall()) : isHookedIo(flow) && group.contains(flow.syscall());
        return counted ? flow.calls() : 0;
    }

    /** So that {@code count=all} fails no budget that was made without it. */
    private static boolean isHookedIo(Flow flow) {
        return flow.isIo() && !flow.kind().isFromLibc();
    }

    private Stream<ExchangeStats> exchanges(RouteTally route) {
        return route.exchanges().stream().filter(peer -> equals(EXCHANGES) || isWith(peer.target()));
    }

    private boolean isWith(String label) {
        String end = isForOnePeer() ? ":" + name.substring(WITH_PEER.length()) : "";
        return isForOnePeer()
                && (":" + label).regionMatches(true, label.length() + 1 - end.length(), end, 0, end.length());
    }

    /** The line that most of it came from, by the samples. */
    Optional<String> busiestLine(RouteTally route) {
        Map<String, Double> lines = new HashMap<>();
        for (Flow flow : route.flows()) {
            double samples = flow.sites().stream().mapToLong(Site::samples).sum();
            for (Site site : flow.sites()) {
                lines.merge(site.frame(), of(flow) * site.samples() / Math.max(1, samples), Double::sum);
            }
        }
        exchanges(route).forEach(peer -> {
            for (ExchangeSite line : peer.sites()) {
                lines.merge(
                        line.site().frame(), (double) peer.estimate(line.site().samples()), Double::sum);
            }
        });
        return lines.entrySet().stream()
                .filter(line -> line.getValue() > 0)
                .max(Map.Entry.<String, Double>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey);
    }

    /** Empty unless the line asks in a loop. That is no finding while it is rare, or where it makes no syscall. */
    String fixAt(String frame, RouteTally route) {
        return exchanges(route)
                .flatMap(peer -> peer.sites().stream())
                .filter(line -> line.repeats() > 0 && line.site().frame().equals(frame))
                .map(line -> RoundTripFixes.forLoopAt(line.site()))
                .findFirst()
                .orElse("");
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Measure && name.equals(((Measure) other).name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
