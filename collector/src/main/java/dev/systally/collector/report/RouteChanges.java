package dev.systally.collector.report;

import dev.systally.collector.finding.Figures;
import dev.systally.collector.model.RouteId;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of a text table that sets each route's before beside its after. */
final class RouteChanges {
    static final String ALIGNMENT = "lrrrl";

    private RouteChanges() {}

    static List<String> heading(String title) {
        return List.of(title, "Before", "After", "Change", "Mostly");
    }

    /** For the routes that served requests, or for the others. */
    static List<List<String>> rows(History history, boolean served) {
        Set<RouteId> routes = new LinkedHashSet<>(history.before.keySet());
        routes.addAll(history.after.keySet());
        List<List<String>> rows = new ArrayList<>();
        for (RouteId route : routes) {
            RouteTotals old = history.before.get(route);
            RouteTotals now = history.after.get(route);
            if (served != (hasRequests(old) || hasRequests(now)) || route.equals(RouteId.AGENT)) {
                continue;
            }
            if (old != null && now != null && hasRequests(old) == hasRequests(now)) {
                rows.add(List.of(route.toString(), total(old), total(now), change(old, now), largestChange(old, now)));
            } else {
                String absent = served ? "no traffic" : "0";
                rows.add(List.of(
                        route.toString(),
                        old != null && hasRequests(old) == served ? total(old) : absent,
                        now != null && hasRequests(now) == served ? total(now) : absent,
                        "",
                        ""));
            }
        }
        return rows;
    }

    private static boolean hasRequests(@Nullable RouteTotals totals) {
        return totals != null && totals.requests > 0;
    }

    private static String total(RouteTotals totals) {
        return Figures.number(totals.each(totals.syscalls()));
    }

    private static String change(RouteTotals old, RouteTotals now) {
        double from = old.each(old.syscalls());
        double by = now.each(now.syscalls()) - from;
        if (by == 0 || from == 0) {
            return by == 0 ? "none" : "";
        }
        String size = Figures.percent(Math.abs(by), from);
        return size.startsWith("<") ? size : (by < 0 ? "-" : "+") + size.replace(">", "");
    }

    /** The syscall that moved most, if it moved by half a call or more. */
    private static String largestChange(RouteTotals old, RouteTotals now) {
        Map<String, Long> callsBefore = old.bySyscall;
        Map<String, Long> callsAfter = now.bySyscall;
        Set<String> syscalls = new LinkedHashSet<>(callsBefore.keySet());
        syscalls.addAll(callsAfter.keySet());
        String largest = "";
        double most = 0.5;
        for (String syscall : syscalls) {
            double from = old.each(callsBefore.getOrDefault(syscall, 0L));
            double to = now.each(callsAfter.getOrDefault(syscall, 0L));
            if (Math.abs(to - from) > most) {
                most = Math.abs(to - from);
                largest = syscall + " " + Figures.number(from) + " -> " + Figures.number(to);
            }
        }
        return largest;
    }
}
