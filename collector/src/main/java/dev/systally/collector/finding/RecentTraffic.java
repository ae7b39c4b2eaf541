package dev.systally.collector.finding;

import dev.systally.collector.model.Flow;
import dev.systally.collector.model.Site;
import dev.systally.collector.model.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Remembers a few earlier snapshots, so that live findings follow the last half minute and clear when their cause
 * stops. Thread-safe.
 */
public final class RecentTraffic {
    /** How often to {@link #record}. Without a tick, the window reaches back to an earlier scrape. */
    public static final long TICK_MILLIS = 10_000;

    private static final long WINDOW_MILLIS = 30_000;
    // A little under a tick, so that a tick that comes early is not skipped.
    private static final long SPACING_MILLIS = TICK_MILLIS * 9 / 10;

    /** Oldest first; at most five, by their spacing. Only the first may be older than the window. */
    private final List<Snapshot> marks = new ArrayList<>();

    /** Takes a cumulative snapshot into account. */
    public synchronized void record(Snapshot now) {
        // A new start means new counters. A mark from the future means that the clock was set back.
        marks.removeIf(
                mark -> mark.startMillis() != now.startMillis() || mark.endMillis() > now.endMillis() + SPACING_MILLIS);
        while (marks.size() > 1 && now.endMillis() - marks.get(1).endMillis() >= WINDOW_MILLIS) {
            marks.remove(0);
        }
        if (marks.isEmpty()) {
            marks.add(mark(now, List.of()));
        } else {
            Snapshot last = marks.get(marks.size() - 1);
            if (now.endMillis() - last.endMillis() >= SPACING_MILLIS) {
                marks.add(mark(now, last.flows()));
            }
        }
    }

    /** Records the snapshot and returns its recent part, which is all of it while the run is young. */
    public synchronized Snapshot window(Snapshot now) {
        record(now);
        Snapshot oldest = marks.get(0);
        return now.endMillis() - oldest.endMillis() >= WINDOW_MILLIS ? now.since(oldest) : now;
    }

    /** Records the snapshot and returns what is wasteful now. */
    public List<Finding> findings(Snapshot now) {
        return Findings.in(window(now));
    }

    synchronized List<Snapshot> marks() {
        return List.copyOf(marks);
    }

    /** Keeps only what a later subtraction needs, and shares with the previous mark the flows that stood still. */
    private static Snapshot mark(Snapshot now, List<Flow> previous) {
        Map<Object, Flow> known = new HashMap<>();
        for (Flow flow : previous) {
            known.put(identity(flow), flow);
        }
        List<Flow> flows = new ArrayList<>();
        for (Flow flow : now.flows()) {
            Flow same = known.get(identity(flow));
            flows.add(same != null && same.calls() == flow.calls() ? same : withoutStacks(flow));
        }
        return Snapshot.builder()
                .startMillis(now.startMillis())
                .endMillis(now.endMillis())
                .flows(flows)
                .routes(now.routes())
                .exchanges(now.exchanges())
                .batches(now.batches())
                .build();
    }

    private static Object identity(Flow flow) {
        return List.of(
                flow.route(),
                flow.target(),
                flow.kind(),
                flow.syscall(),
                String.valueOf(flow.appender()),
                String.valueOf(flow.direction()));
    }

    private static Flow withoutStacks(Flow flow) {
        List<Site> sites = new ArrayList<>();
        for (Site site : flow.sites()) {
            sites.add(new Site(site.frame(), List.of(), site.application(), null, site.samples()));
        }
        return Flow.builder(flow.route(), flow.target(), flow.kind(), flow.syscall())
                .appender(flow.appender())
                .direction(flow.direction())
                .calls(flow.calls())
                .bytes(flow.bytes())
                .wouldBlock(flow.wouldBlock())
                .failed(flow.failed())
                .empty(flow.empty())
                .repeats(flow.repeats())
                .queries(flow.queries())
                .sizes(flow.sizes())
                .sites(sites)
                .build();
    }
}
