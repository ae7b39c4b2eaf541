package dev.systally.collector.finding;

import dev.systally.collector.model.Flow;
import dev.systally.collector.model.Site;
import dev.systally.collector.model.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Remembers a few earlier snapshots, so that the recent part of a run can be told from the rest. A period is the time
 * since batching last changed, and no window reaches back beyond it. Not thread-safe.
 */
public final class RecentTraffic {
    /** Oldest first; at most five, by their spacing. Only the first may be older than the window. */
    private final List<Snapshot> marks = new ArrayList<>();

    /** Null while the period is the whole run. */
    private @Nullable Snapshot periodStart;

    /** Records a cumulative snapshot and returns its recent part: up to a third more than the window, or the period. */
    public Snapshot window(Snapshot now, long windowMillis) {
        // A little under a third, so that a tick that comes early is not skipped.
        long spacing = windowMillis * 3 / 10;
        // A mark from the future means that the clock was set back.
        marks.removeIf(mark -> mark.endMillis() > now.endMillis() + spacing);
        while (marks.size() > 1 && now.endMillis() - marks.get(1).endMillis() >= windowMillis) {
            marks.remove(0);
        }
        if (marks.isEmpty()) {
            marks.add(mark(now, List.of()));
        } else {
            Snapshot last = marks.get(marks.size() - 1);
            if (now.endMillis() - last.endMillis() >= spacing) {
                marks.add(mark(now, last.flows()));
            }
        }
        Snapshot oldest = marks.get(0);
        return now.endMillis() - oldest.endMillis() >= windowMillis ? now.since(oldest) : period(now);
    }

    /** What has happened since batching last changed. */
    public Snapshot period(Snapshot now) {
        return periodStart == null ? now : now.since(periodStart);
    }

    public void beginPeriod(Snapshot now) {
        periodStart = mark(now, List.of());
        marks.clear();
        marks.add(periodStart);
    }

    List<Snapshot> marks() {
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
        return now.toBuilder().flows(flows).probes(List.of()).build();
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
                .pace(flow.watched(), flow.followed())
                .sizes(flow.sizes())
                .sites(sites)
                .build();
    }
}
