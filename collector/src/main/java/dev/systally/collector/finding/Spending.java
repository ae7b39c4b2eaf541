package dev.systally.collector.finding;

import dev.systally.collector.model.Flow;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The calls of a snapshot by route, whether or not a rule finds fault with them. */
final class Spending {
    final Snapshot snapshot;
    final Workload workload;
    private final Map<RouteId, List<Flow>> flows = new HashMap<>();

    Spending(Snapshot snapshot) {
        this.snapshot = snapshot;
        workload = new Workload(snapshot);
        for (Flow flow : snapshot.flows()) {
            flows.computeIfAbsent(flow.route(), any -> new ArrayList<>()).add(flow);
        }
    }

    /** On one target; or on all, without class loading, if {@code target} is empty. */
    Calls calls(RouteId route, String target) {
        return new Calls(flows.getOrDefault(route, List.of()))
                .where(flow -> target.isEmpty()
                        ? !ClassLoading.is(flow)
                        : flow.target().equals(target));
    }
}
