package dev.systally.collector.budget;

import dev.systally.collector.budget.LimitResult.State;
import dev.systally.collector.finding.Finding;
import dev.systally.collector.model.ProbeState;
import dev.systally.collector.model.ProbeStatus;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.report.Report;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Reports held against a budget. What was not measured is never a pass. */
public final class Verdict {
    private final List<Report> reports;
    private final Budget budget;
    private final List<RouteTally> routes;
    private final List<Finding> findings;
    private final Map<RouteId, String> typed = new HashMap<>();
    private final List<LimitResult> results = new ArrayList<>();

    /** The limits whose route has no row of its own, by the guessed route that counts its requests. */
    private final Map<RouteId, List<Limit>> hidden = new LinkedHashMap<>();

    private final Map<RouteId, List<Limit>> sharing = new HashMap<>();

    private Verdict(List<Report> reports, Budget budget, List<RouteTally> routes, List<Finding> findings) {
        this.reports = reports;
        this.budget = budget;
        this.routes = routes;
        this.findings = findings;
        routes.forEach(one -> typed.put(one.route(), Budget.asTyped(one.route().template())));
        judgeAll();
    }

    /** The reports are of JVMs that shared the traffic. */
    public static Verdict of(List<Report> reports, Budget budget) {
        List<Finding> findings = new ArrayList<>();
        reports.forEach(report -> findings.addAll(report.everFound()));
        return new Verdict(reports, budget, RouteTally.in(reports), findings);
    }

    /** For one test, whose own calls are on {@link Budget#TEST}. A limit on that is on its requests' calls too. */
    public static Verdict ofTest(Report report, List<Finding> findings, Budget budget) {
        List<RouteTally> parts = RouteTally.in(List.of(report));
        List<RouteTally> routes = new ArrayList<>(parts);
        routes.replaceAll(part -> part.route().equals(Budget.TEST) ? part.withCallsOf(parts) : part);
        return new Verdict(List.of(report), budget, routes, findings);
    }

    public boolean passed() {
        return results.stream().allMatch(result -> result.state == State.OK)
                && failedProbes().isEmpty();
    }

    /** A line for each limit, the findings on the routes that are over, and the result. */
    public String text() {
        return new VerdictText(this).forTerminal();
    }

    /** The same for a pull request, without the limits that were met. */
    public String markdown() {
        return new VerdictText(this).markdown();
    }

    /** A test case for each limit, as CI servers read them. */
    public String junitXml() {
        return VerdictXml.of(this);
    }

    List<LimitResult> results() {
        return results;
    }

    /** The routes that had requests. */
    List<RouteId> seen() {
        return routes.stream()
                .map(RouteTally::route)
                .filter(route -> !route.equals(Budget.TEST))
                .collect(Collectors.toList());
    }

    Map<RouteId, List<Limit>> hidden() {
        return hidden;
    }

    /** One for each cause, though several JVMs may have found it. */
    List<Finding> findingsOn(RouteId route) {
        List<Finding> found = new ArrayList<>();
        for (Finding finding : findings) {
            boolean on = route.equals(Budget.TEST) || route.equals(new RouteId(finding.method(), finding.route()));
            if (on && found.stream().noneMatch(finding::sameCauseAs)) {
                found.add(finding);
            }
        }
        return found;
    }

    /** Among the JVMs of a build, one that served nothing, such as Maven's own, has no route to miss calls from. */
    List<ProbeStatus> failedProbes() {
        Map<String, ProbeStatus> failed = new LinkedHashMap<>();
        for (Report report : reports) {
            if (routes.isEmpty() || report.snapshot().routes().stream().anyMatch(route -> route.requests() > 0)) {
                report.probes(ProbeState.FAILED).forEach(probe -> failed.putIfAbsent(probe.name(), probe));
            }
        }
        return new ArrayList<>(failed.values());
    }

    private void judgeAll() {
        Set<RouteId> named = new HashSet<>();
        Map<Limit, List<RouteTally>> matches = new LinkedHashMap<>();
        for (Limit limit : budget.limits()) {
            if (!limit.isForEveryOtherRoute()) {
                matches.put(limit, matching(limit));
            }
        }
        matches.forEach((limit, found) -> {
            found.forEach(one -> named.add(one.route()));
            judge(limit, found);
        });
        named.remove(Budget.TEST);
        for (Limit limit : budget.limits()) {
            if (limit.isForEveryOtherRoute()) {
                List<RouteTally> others = where(limit.route(), one -> one.isOrdinary() && !named.contains(one.route()));
                // Every route may have a line of its own, but a run with no traffic at all proves nothing.
                if (!others.isEmpty() || named.isEmpty()) {
                    judge(limit, others);
                }
            }
        }
    }

    /** Letter case counts only where it tells two routes apart. */
    private List<RouteTally> matching(Limit limit) {
        RouteId wanted = limit.route();
        String template = Budget.asTyped(wanted.template());
        List<RouteTally> found = where(wanted, one -> template.equals(typed.get(one.route())));
        if (found.isEmpty()) {
            found = where(wanted, one -> template.equalsIgnoreCase(typed.get(one.route())));
        }
        if (found.isEmpty()) {
            found = GuessedRoutes.hiding(template, where(wanted, RouteTally::guessed));
            found.forEach(one -> hidden.computeIfAbsent(one.route(), any -> new ArrayList<>())
                    .add(limit));
        }
        found.forEach(one ->
                sharing.computeIfAbsent(one.route(), any -> new ArrayList<>()).add(limit));
        return found;
    }

    /** The mean of several paths can be held only to the highest of their limits. */
    private double most(Limit limit, RouteId route) {
        List<Limit> all = hidden.containsKey(route) ? sharing.getOrDefault(route, List.of()) : List.of();
        return all.stream()
                .filter(other -> other.measure().equals(limit.measure()))
                .mapToDouble(Limit::most)
                .reduce(limit.most(), Math::max);
    }

    private List<RouteTally> where(RouteId wanted, Predicate<RouteTally> test) {
        return routes.stream()
                .filter(one -> wanted.method().isEmpty()
                        || wanted.method().equals(one.route().method()))
                .filter(test)
                .collect(Collectors.toList());
    }

    private void judge(Limit limit, List<RouteTally> matches) {
        if (matches.isEmpty()) {
            results.add(new LimitResult(limit));
        }
        boolean seen = isSeen(limit, matches);
        for (RouteTally route : matches) {
            results.add(new LimitResult(route, limit.measure(), most(limit, route.route()), seen));
        }
    }

    /** A peer that is misspelt or has moved could never be over, unless a limit on all exchanges stands behind it. */
    private boolean isSeen(Limit limit, List<RouteTally> matches) {
        Measure measure = limit.measure();
        if (!measure.isForOnePeer() && !measure.equals(Measure.EXCHANGES)) {
            return true;
        }
        return reports.stream().allMatch(Budget::countsExchanges)
                && (limit.most() == 0
                        || budget.has(limit.route(), Measure.EXCHANGES)
                        || matches.stream().anyMatch(route -> measure.of(route) > 0));
    }
}
