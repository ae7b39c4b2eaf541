package dev.systally.collector.report;

import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.Snapshot;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The little of a route that is kept to set a before beside an after. */
final class RouteTotals {
    final long millis;
    final long requests;
    /** Most first. */
    final Map<String, Long> bySyscall;

    RouteTotals(long millis, long requests, Map<String, Long> bySyscall) {
        this.millis = millis;
        this.requests = requests;
        this.bySyscall = bySyscall;
    }

    /** In the order of the report's routes. */
    static Map<RouteId, RouteTotals> in(Snapshot snapshot) {
        Map<RouteId, RouteTotals> totals = new LinkedHashMap<>();
        long millis = Math.max(0, snapshot.endMillis() - snapshot.startMillis());
        for (RouteRow row : RouteRow.in(snapshot)) {
            totals.put(row.route(), new RouteTotals(millis, row.requests(), row.bySyscall()));
        }
        return totals;
    }

    long syscalls() {
        long sum = 0;
        for (long calls : bySyscall.values()) {
            sum += calls;
        }
        return sum;
    }

    /** So many calls as a figure per request, or as they are where there are no requests. */
    double each(long calls) {
        return (double) calls / Math.max(1, requests);
    }

    /** What was added to each route in the given time. Idle routes are left out. */
    static Map<RouteId, RouteTotals> change(
            Map<RouteId, RouteTotals> earlier, Map<RouteId, RouteTotals> now, long millis) {
        Map<RouteId, RouteTotals> changes = new LinkedHashMap<>();
        now.forEach((route, totals) -> {
            RouteTotals old = earlier.getOrDefault(route, new RouteTotals(0, 0, Map.of()));
            Map<String, Long> calls = new HashMap<>(totals.bySyscall);
            old.bySyscall.forEach((syscall, count) -> calls.merge(syscall, -count, Long::sum));
            RouteTotals change = new RouteTotals(
                    Math.max(0, millis), Math.max(0, totals.requests - old.requests), RouteRow.mostFirst(calls));
            if (change.requests > 0 || !change.bySyscall.isEmpty()) {
                changes.put(route, change);
            }
        });
        return changes;
    }
}
