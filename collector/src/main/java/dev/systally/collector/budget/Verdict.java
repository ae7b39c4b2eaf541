package dev.systally.collector.budget;

import dev.systally.collector.finding.Figures;
import dev.systally.collector.finding.Finding;
import dev.systally.collector.model.ProbeState;
import dev.systally.collector.model.ProbeStatus;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.report.Report;
import dev.systally.collector.report.RouteRow;
import dev.systally.collector.report.Text;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A report held against a budget. What was not measured is never a pass. */
public final class Verdict {
    private final Report report;
    private final List<RouteRow> routes;
    private final Map<RouteId, String> typed = new HashMap<>();
    private final List<List<String>> rows = new ArrayList<>();
    private final Set<RouteId> overBudget = new LinkedHashSet<>();

    /** The limits whose route has no row of its own, by the guessed route that counts its requests. */
    private final Map<RouteId, List<Limit>> hidden = new LinkedHashMap<>();

    private final Map<RouteId, List<Limit>> sharing = new HashMap<>();
    private int over;
    private int untested;

    private Verdict(Report report) {
        this.report = report;
        routes = report.routes().stream().filter(row -> row.requests() > 0).collect(Collectors.toList());
        routes.forEach(row -> typed.put(row.route(), Budget.asTyped(row.route().template())));
    }

    public static Verdict of(Report report, Budget budget) {
        Verdict verdict = new Verdict(report);
        Set<RouteId> named = new HashSet<>();
        Map<Limit, List<RouteRow>> matches = new LinkedHashMap<>();
        for (Limit limit : budget.limits()) {
            if (!limit.isForEveryOtherRoute()) {
                matches.put(limit, verdict.matching(limit));
            }
        }
        matches.forEach((limit, found) -> {
            found.forEach(row -> named.add(row.route()));
            verdict.judge(limit, found);
        });
        for (Limit limit : budget.limits()) {
            if (limit.isForEveryOtherRoute()) {
                List<RouteRow> others =
                        verdict.where(limit.route(), row -> Budget.isOrdinary(row) && !named.contains(row.route()));
                // Every route may have a line of its own, but a run with no traffic at all proves nothing.
                if (!others.isEmpty() || named.isEmpty()) {
                    verdict.judge(limit, others);
                }
            }
        }
        return verdict;
    }

    public boolean passed() {
        return over == 0 && untested == 0 && failedProbes().isEmpty();
    }

    /** A line for each limit, the findings on the routes that are over, and the result. */
    public String text() {
        List<List<String>> table = new ArrayList<>();
        table.add(List.of("ROUTE", "Syscall", "Requests", "Each", "Budget", "Result"));
        table.addAll(rows);
        Text text = new Text().table("llrrrl", table);
        for (Finding finding : report.everFound()) {
            if (overBudget.contains(new RouteId(finding.method(), finding.route()))) {
                text.blank()
                        .labelled("", finding.name() + " on " + finding.routeLabel())
                        .labelled("  ", finding.evidence());
                if (!finding.site().isEmpty()) {
                    text.labelled("  ", finding.site());
                }
            }
        }
        hidden.forEach((route, limits) -> text.blank().paragraph(GuessedRoutes.explain(route, limits)));
        for (ProbeStatus probe : failedProbes()) {
            text.blank()
                    .paragraph("Probe " + probe.name() + " failed, so syscalls may be missing from their routes. To"
                            + " check without it, run with probes.off=" + probe.name() + ". " + probe.detail());
        }
        return text.blank().paragraph(result()).toString();
    }

    private String result() {
        if (passed()) {
            return "Passed: " + Figures.counted(rows.size(), "limit") + " met.";
        }
        List<String> causes = new ArrayList<>();
        if (over > 0) {
            causes.add(over + " of " + Figures.counted(rows.size(), "limit") + " exceeded");
        }
        if (untested > 0) {
            causes.add(Figures.counted(untested, "limit") + " saw no traffic");
        }
        if (!failedProbes().isEmpty()) {
            causes.add(Figures.counted(failedProbes().size(), "probe") + " failed");
        }
        return "Failed: " + String.join("; ", causes) + ".";
    }

    private List<ProbeStatus> failedProbes() {
        return report.probes(ProbeState.FAILED);
    }

    /** Letter case counts only where it tells two routes apart. */
    private List<RouteRow> matching(Limit limit) {
        RouteId wanted = limit.route();
        String template = Budget.asTyped(wanted.template());
        List<RouteRow> found = where(wanted, row -> template.equals(typed.get(row.route())));
        if (found.isEmpty()) {
            found = where(wanted, row -> template.equalsIgnoreCase(typed.get(row.route())));
        }
        if (found.isEmpty()) {
            found = GuessedRoutes.hiding(template, where(wanted, RouteRow::guessed));
            found.forEach(row -> hidden.computeIfAbsent(row.route(), any -> new ArrayList<>())
                    .add(limit));
        }
        found.forEach(row ->
                sharing.computeIfAbsent(row.route(), any -> new ArrayList<>()).add(limit));
        return found;
    }

    /** The mean of several paths can be held only to the highest of their limits. */
    private double most(Limit limit, RouteRow row) {
        List<Limit> all = hidden.containsKey(row.route()) ? sharing.getOrDefault(row.route(), List.of()) : List.of();
        return all.stream()
                .filter(other -> other.syscall().equals(limit.syscall()))
                .mapToDouble(Limit::most)
                .reduce(limit.most(), Math::max);
    }

    private List<RouteRow> where(RouteId wanted, Predicate<RouteRow> test) {
        return routes.stream()
                .filter(row -> wanted.method().isEmpty()
                        || wanted.method().equals(row.route().method()))
                .filter(test)
                .collect(Collectors.toList());
    }

    private void judge(Limit limit, List<RouteRow> matches) {
        if (matches.isEmpty()) {
            String most = plain(BigDecimal.valueOf(limit.most()));
            untested++;
            rows.add(List.of(limit.route().toString(), limit.syscall(), "0", "-", most, "NO TRAFFIC"));
        }
        for (RouteRow row : matches) {
            double each = row.each(
                    limit.syscall().equals(Limit.ALL)
                            ? row.budgetedSyscalls()
                            : row.bySyscall().getOrDefault(limit.syscall(), 0L));
            double most = most(limit, row);
            boolean within = each <= most;
            if (!within) {
                over++;
                overBudget.add(row.route());
            }
            // A figure that is over must not be rounded down to its limit.
            BigDecimal shown = BigDecimal.valueOf(each).setScale(2, within ? RoundingMode.DOWN : RoundingMode.UP);
            rows.add(List.of(
                    row.route().toString(),
                    limit.syscall(),
                    Figures.count(row.requests()),
                    plain(shown),
                    plain(BigDecimal.valueOf(most)),
                    within ? "ok" : "OVER"));
        }
    }

    private static String plain(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }
}
