package dev.systally.collector.budget;

import dev.systally.collector.finding.ClassLoading;
import dev.systally.collector.model.ExchangeStats;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.RouteStats;
import dev.systally.collector.model.Snapshot;
import dev.systally.collector.report.Report;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What one route did in all the reports of a check, without class loading. */
final class RouteTally {
    private final RouteId route;
    private final List<Flow> flows = new ArrayList<>();
    private final List<ExchangeStats> exchanges = new ArrayList<>();
    private long requests;
    private boolean guessed;

    private RouteTally(RouteId route) {
        this.route = route;
    }

    /** The routes that had requests, by template and method. */
    static List<RouteTally> in(List<Report> reports) {
        Map<RouteId, RouteTally> tallies = new HashMap<>();
        for (Report report : reports) {
            Snapshot snapshot = report.snapshot();
            for (RouteStats stats : snapshot.routes()) {
                RouteTally tally = tallies.computeIfAbsent(stats.route(), RouteTally::new);
                tally.requests += stats.requests();
                tally.guessed |= stats.guessed();
            }
            for (Flow flow : snapshot.flows()) {
                if (!ClassLoading.is(flow)) {
                    tallies.computeIfAbsent(flow.route(), RouteTally::new).flows.add(flow);
                }
            }
            for (ExchangeStats peer : snapshot.exchanges()) {
                tallies.computeIfAbsent(peer.route(), RouteTally::new).exchanges.add(peer);
            }
        }
        return tallies.values().stream()
                .filter(tally -> tally.requests > 0)
                .sorted(Comparator.comparing((RouteTally tally) -> tally.route.template())
                        .thenComparing(tally -> tally.route.method()))
                .collect(Collectors.toList());
    }

    /** This route's requests, with the calls of all of those, among which it is. */
    RouteTally withCallsOf(List<RouteTally> all) {
        RouteTally whole = new RouteTally(route);
        whole.requests = requests;
        for (RouteTally part : all) {
            whole.flows.addAll(part.flows);
            whole.exchanges.addAll(part.exchanges);
        }
        return whole;
    }

    RouteId route() {
        return route;
    }

    long requests() {
        return requests;
    }

    boolean guessed() {
        return guessed;
    }

    /** Whether it is no catch-all, such as {@code (unmatched)}. */
    boolean isOrdinary() {
        return !route.template().startsWith("(");
    }

    List<Flow> flows() {
        return flows;
    }

    List<ExchangeStats> exchanges() {
        return exchanges;
    }

    /** The mean per request. */
    double each(Measure measure) {
        return (double) measure.of(this) / requests;
    }
}
