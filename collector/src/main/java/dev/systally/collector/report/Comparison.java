package dev.systally.collector.report;

import dev.systally.collector.finding.Figures;
import dev.systally.collector.finding.Finding;
import dev.systally.collector.model.RouteId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Two reports side by side, as text. */
public final class Comparison {
    private final Report before;
    private final Report after;
    private final Map<RouteId, RouteRow> routesBefore;
    private final Map<RouteId, RouteRow> routesAfter;
    private final Text text = new Text();

    private Comparison(Report before, Report after) {
        this.before = before;
        this.after = after;
        routesBefore = byRoute(before);
        routesAfter = byRoute(after);
    }

    public static String render(Report before, Report after) {
        return new Comparison(before, after).render();
    }

    private String render() {
        text.labelled("Before: ", describe(before)).labelled("After:  ", describe(after));
        Phrases.warnings(before).forEach(warning -> text.blank().labelled("WARNING, before: ", warning));
        TextReport current = new TextReport(after, text);
        current.warnings();
        routes("SYSCALLS PER REQUEST", true);
        routes("SYSCALLS OUTSIDE REQUESTS", false);
        findings();
        current.batching();
        return text.toString();
    }

    private static String describe(Report report) {
        return Phrases.totals(report) + " (" + String.join(", ", Phrases.process(report.snapshot())) + ")";
    }

    private void routes(String heading, boolean served) {
        Set<RouteId> routes = new LinkedHashSet<>(routesBefore.keySet());
        routes.addAll(routesAfter.keySet());
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(heading, "Before", "After", "Change", "Mostly"));
        for (RouteId route : routes) {
            RouteRow old = routesBefore.get(route);
            RouteRow now = routesAfter.get(route);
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
        if (rows.size() > 1) {
            text.blank().table("lrrrl", rows);
        }
    }

    private static boolean hasRequests(@Nullable RouteRow row) {
        return row != null && row.requests() > 0;
    }

    private static String total(RouteRow row) {
        return Figures.number(row.each(row.syscalls()));
    }

    private static String change(RouteRow old, RouteRow now) {
        double from = old.each(old.syscalls());
        double by = now.each(now.syscalls()) - from;
        if (by == 0 || from == 0) {
            return by == 0 ? "none" : "";
        }
        return (by < 0 ? "-" : "+") + Figures.percent(Math.abs(by), from);
    }

    /** The syscall that moved most, if it moved by half a call or more. */
    private static String largestChange(RouteRow old, RouteRow now) {
        Map<String, Long> callsBefore = old.bySyscall();
        Map<String, Long> callsAfter = now.bySyscall();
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

    private void findings() {
        List<Finding> old = before.everFound();
        List<Finding> now = after.everFound();
        List<List<String>> rows = new ArrayList<>();
        for (Finding finding : now) {
            rows.add(row(finding, old.stream().anyMatch(finding::sameCauseAs) ? "remains" : "new"));
        }
        for (Finding finding : old) {
            if (now.stream().noneMatch(finding::sameCauseAs)) {
                // A route that nobody called proves nothing.
                boolean untried = finding.requests() > 0
                        && !hasRequests(routesAfter.get(new RouteId(finding.method(), finding.route())));
                rows.add(row(finding, untried ? "no traffic" : "gone"));
            }
        }
        if (rows.isEmpty()) {
            text.blank().paragraph("No findings, before or after.");
        } else {
            rows.add(0, List.of("FINDINGS", "Now", "Finding", "Target"));
            text.blank().table("llll", rows);
        }
    }

    private static List<String> row(Finding finding, String state) {
        return List.of(finding.routeLabel(), state, finding.name(), Printable.shortened(finding.target(), 32));
    }

    private static Map<RouteId, RouteRow> byRoute(Report report) {
        Map<RouteId, RouteRow> rows = new LinkedHashMap<>();
        report.routes().forEach(row -> rows.put(row.route(), row));
        return rows;
    }
}
