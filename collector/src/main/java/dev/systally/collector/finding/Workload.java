package dev.systally.collector.finding;

import dev.systally.collector.model.BatchTarget;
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
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What the whole process did, against which one usage is judged. */
final class Workload {
    private static final List<String> BATCH_MODES = List.of("logs", "files", "reads", "sockets", "datagrams");
    private static final String MODES_IN_ALL = "logs+files+reads+sockets";
    /** Socket batching lets up to this many writes go straight out at the start of a run, before it holds any. */
    private static final int MOST_WRITES_BEFORE_A_HOLD = 10;

    private final double seconds;
    private final List<String> batchModes;
    private final Map<RouteId, RouteStats> routes = new HashMap<>();
    private final Map<RouteId, Long> calls = new HashMap<>();
    private final Map<String, List<Flow>> byTarget = new HashMap<>();
    private final List<Flow> onSockets = new ArrayList<>();
    private final Map<RouteId, List<ExchangeStats>> exchanges = new HashMap<>();
    private final boolean nativeCode;
    private final Map<String, Long> flushes = new HashMap<>();
    private final Map<String, Long> heldForSockets = new HashMap<>();
    private final Map<String, String> whyNotBatched = new HashMap<>();
    private long allRequests;
    private long unknownRequests;

    Workload(Snapshot snapshot) {
        seconds = snapshot.seconds();
        nativeCode = snapshot.nativeCode();
        batchModes = List.of(snapshot.batchMode().replace("all", MODES_IN_ALL).split("\\+", -1));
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
        for (BatchTarget batch : snapshot.batches()) {
            flushes.merge(batch.target(), batch.totalFlushes(), Long::sum);
            if (batch.mode().equals("sockets") || batch.mode().equals("datagrams")) {
                heldForSockets.merge(batch.target(), batch.heldWrites(), Long::sum);
            }
            String why = batch.whyNotBatched();
            if (why != null) {
                whyNotBatched.put(batch.target(), why);
            }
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

    /**
     * Whether the sizes of the writes to the target are batching's doing rather than the application's: most are
     * flushes, or they are the few that start each run on a socket whose other writes are held.
     */
    boolean isBatched(String target) {
        long flushed = flushes.getOrDefault(target, 0L);
        long direct = writes(target) - flushed;
        return flushed > direct
                || (heldForSockets.getOrDefault(target, 0L) > direct && direct <= flushed * MOST_WRITES_BEFORE_A_HOLD);
    }

    /** The option that adds a mode to those in use; empty when it is on already. */
    String optionAdding(String mode) {
        if (batchModes.contains(mode)) {
            return "";
        }
        StringJoiner option = new StringJoiner("+", "batch=", "");
        for (String each : BATCH_MODES) {
            if (each.equals(mode) || batchModes.contains(each)) {
                option.add(each);
            }
        }
        return option.toString().replace(MODES_IN_ALL + "+", "all+");
    }

    /** Empty unless the mode is on and leaves the target alone. */
    String whyNotBatched(String mode, String target) {
        return batchModes.contains(mode) ? whyNotBatched.getOrDefault(target, "") : "";
    }
}
