package dev.systally.collector.report;

import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.Snapshot;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes a {@link History} from cumulative snapshots. Its steps take 200 KB for 200 routes, and 1 MB at most. */
final class HistoryRecorder {
    static final int MOST_STEPS = 60;
    static final int MOST_ROUTES = 1000;
    static final int MOST_CHANGES = 20;

    private final List<History.Change> changes = new ArrayList<>();
    private final List<History.Step> steps = new ArrayList<>();
    private final Set<RouteId> routes = new LinkedHashSet<>();
    private Map<RouteId, RouteTotals> before = Map.of();
    private Map<RouteId, RouteTotals> atPeriodStart = Map.of();
    private Map<RouteId, RouteTotals> atStepStart = Map.of();
    private long stepStartMillis;

    void endStep(Snapshot now) {
        Map<RouteId, RouteTotals> totals = RouteTotals.in(now);
        History.Step step = openStep(now, totals);
        // Steps from the future mean that the clock was set back.
        steps.removeIf(old -> old.endMillis > step.startMillis);
        addWithin(MOST_STEPS, steps, step);
        atStepStart = totals;
        stepStartMillis = now.endMillis();
    }

    void endPeriod(Snapshot now) {
        endStep(now);
        before = period(now, atStepStart);
    }

    /** What has come since {@link #endPeriod} ran under neither set of options, and is in no step or period. */
    void beginPeriod(Snapshot now, String options) {
        addWithin(MOST_CHANGES, changes, new History.Change(now.endMillis(), options));
        atPeriodStart = RouteTotals.in(now);
        atStepStart = atPeriodStart;
        stepStartMillis = now.endMillis();
    }

    History upTo(Snapshot now) {
        Map<RouteId, RouteTotals> totals = RouteTotals.in(now);
        List<History.Step> all = new ArrayList<>(steps);
        all.add(openStep(now, totals));
        return new History(
                changes, all, new ArrayList<>(routes), before, changes.isEmpty() ? Map.of() : period(now, totals));
    }

    private Map<RouteId, RouteTotals> period(Snapshot now, Map<RouteId, RouteTotals> totals) {
        long start = changes.isEmpty() ? now.startMillis() : changes.get(changes.size() - 1).millis;
        return RouteTotals.change(atPeriodStart, totals, now.endMillis() - start);
    }

    private History.Step openStep(Snapshot now, Map<RouteId, RouteTotals> totals) {
        for (RouteId route : totals.keySet()) {
            if (routes.size() < MOST_ROUTES) {
                routes.add(route);
            }
        }
        long[] requests = new long[routes.size()];
        long[] syscalls = new long[routes.size()];
        int place = 0;
        for (RouteId route : routes) {
            RouteTotals current = totals.get(route);
            RouteTotals old = atStepStart.get(route);
            if (current != null) {
                requests[place] = Math.max(0, current.requests - (old == null ? 0 : old.requests));
                syscalls[place] = Math.max(0, current.syscalls() - (old == null ? 0 : old.syscalls()));
            }
            place++;
        }
        long start = stepStartMillis == 0 ? now.startMillis() : stepStartMillis;
        return new History.Step(Math.min(start, now.endMillis()), now.endMillis(), requests, syscalls);
    }

    private static <T> void addWithin(int most, List<T> items, T item) {
        items.add(item);
        if (items.size() > most) {
            items.remove(0);
        }
    }
}
