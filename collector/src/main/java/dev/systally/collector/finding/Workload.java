package dev.systally.collector.finding;

import dev.systally.collector.model.Direction;
import dev.systally.collector.model.ExchangeStats;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.RouteStats;
import dev.systally.collector.model.Snapshot;
import dev.systally.collector.term.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the whole process did, against which one usage is judged. */
final class Workload {
    private final double seconds;
    private final Batches batches;
    private final Map<RouteId, RouteStats> routes = new HashMap<>();
    private final Map<RouteId, Long> calls = new HashMap<>();
    private final Map<String, List<Flow>> byTarget = new HashMap<>();
    private final List<Flow> onSockets = new ArrayList<>();
    private final Map<RouteId, List<ExchangeStats>> exchanges = new HashMap<>();
    private final boolean nativeCode;
    private long allRequests;
    private long unknownRequests;

    Workload(Snapshot snapshot) {
        seconds = snapshot.seconds();
        nativeCode = snapshot.nativeCode();
        batches = new Batches(snapshot);
        for (RouteStats route : snapshot.routes()) {
            routes.put(route.route(), route);
            allRequests += route.requests();
        }
        for (Flow flow : snapshot.flows()) {
            if (flow.route().equals(RouteId.AGENT)) {
                continue;
            }
            calls.merge(flow.route(), flow.kind().isFromLibc() ? 0 : flow.calls(), Long::sum);
            byTarget.computeIfAbsent(flow.target(), any -> new ArrayList<>()).add(flow);
            if (flow.kind() == Kind.SOCKET) {
                onSockets.add(flow);
            }
            if (flow.direction() == Direction.READ && flow.target().contains(":in:") && requests(flow.route()) == 0) {
                unknownRequests += flow.sizes().total();
            }
        }
        for (ExchangeStats stats : snapshot.exchanges()) {
            exchanges.computeIfAbsent(stats.route(), any -> new ArrayList<>()).add(stats);
        }
    }

    double seconds() {
        return seconds;
    }

    long requests(RouteId route) {
        RouteStats stats = stats(route);
        return stats == null ? 0 : stats.requests();
    }

    @Nullable
    RouteStats stats(RouteId route) {
        return routes.get(route);
    }

    /** With class loading. */
    long callsOf(RouteId route) {
        return calls.getOrDefault(route, 0L);
    }

    long allRequests() {
        return allRequests;
    }

    /** Reads and writes that succeeded, on any socket. */
    long socketTransfers() {
        return onSockets().sum(flow -> flow.sizes().total());
    }

    Calls onSockets() {
        return new Calls(onSockets);
    }

    /** By any route. */
    Calls on(String target) {
        return new Calls(byTarget.getOrDefault(target, List.of()));
    }

    /** Reads from clients outside any request. */
    long unknownRequests() {
        return unknownRequests;
    }

    /** Null if the route had none with that peer. */
    @Nullable
    ExchangeStats exchanges(RouteId route, String peer) {
        for (ExchangeStats stats : exchanges.getOrDefault(route, List.of())) {
            if (stats.target().equals(peer) && stats.exchanges() > 0) {
                return stats;
            }
        }
        return null;
    }

    /** With any peer. */
    long exchanges(RouteId route) {
        return exchanges.getOrDefault(route, List.of()).stream()
                .mapToLong(ExchangeStats::exchanges)
                .sum();
    }

    boolean hasNativeCode() {
        return nativeCode;
    }

    /** By any route. */
    long writes(String target) {
        return on(target).where(flow -> flow.direction() == Direction.WRITE).count();
    }

    /** Whether the sizes of the target's reads, or of its writes, are batching's doing. */
    boolean isBatched(String target, Direction direction) {
        return batches.shape(target, on(target), direction);
    }

    Batches batches() {
        return batches;
    }
}
