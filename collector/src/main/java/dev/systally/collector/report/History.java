package dev.systally.collector.report;

import dev.systally.collector.model.RouteId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** How each route has moved: step by step over the last while, and across the latest change of batching. */
final class History {
    static final History NONE = new History(List.of(), List.of(), List.of(), Map.of(), Map.of());

    /** Oldest first. */
    final List<Change> changes;
    /** Oldest first. */
    final List<Step> steps;
    /** A route's place here is its place in each step. */
    final List<RouteId> routes;

    /** From the change before the latest, or from the start, up to the latest. */
    final Map<RouteId, RouteTotals> before;

    final Map<RouteId, RouteTotals> after;

    History(
            List<Change> changes,
            List<Step> steps,
            List<RouteId> routes,
            Map<RouteId, RouteTotals> before,
            Map<RouteId, RouteTotals> after) {
        this.changes = List.copyOf(changes);
        this.steps = List.copyOf(steps);
        this.routes = List.copyOf(routes);
        this.before = before;
        this.after = after;
    }

    /** The part from a moment on. Before and after reach further back, so they are left out. */
    History from(long millis) {
        return new History(
                changes.stream().filter(change -> change.millis >= millis).collect(Collectors.toList()),
                steps.stream().filter(step -> step.startMillis >= millis).collect(Collectors.toList()),
                routes,
                Map.of(),
                Map.of());
    }

    /** New options for batching. */
    static final class Change {
        final long millis;
        /** Those that differ, as they are written: {@code batch=all,batch.delay=10ms}. */
        final String options;

        Change(long millis, String options) {
            this.millis = millis;
            this.options = options;
        }
    }

    /** What each route did in a few seconds. A route that is newer than the step did nothing. */
    static final class Step {
        final long startMillis;
        final long endMillis;
        private final long[] requests;
        private final long[] syscalls;

        Step(long startMillis, long endMillis, long[] requests, long[] syscalls) {
            this.startMillis = startMillis;
            this.endMillis = endMillis;
            this.requests = requests;
            this.syscalls = syscalls;
        }

        long requests(int route) {
            return route < requests.length ? requests[route] : 0;
        }

        long syscalls(int route) {
            return route < syscalls.length ? syscalls[route] : 0;
        }
    }
}
