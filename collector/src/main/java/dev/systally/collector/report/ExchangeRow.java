package dev.systally.collector.report;

import dev.systally.collector.model.ExchangeStats;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.RouteStats;
import dev.systally.collector.model.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The exchanges of one route with one peer, beside the route's requests. */
public final class ExchangeRow {
    private final ExchangeStats stats;
    private final long requests;

    private ExchangeRow(ExchangeStats stats, long requests) {
        this.stats = stats;
        this.requests = requests;
    }

    static List<ExchangeRow> in(Snapshot snapshot) {
        Map<RouteId, Long> requests = new HashMap<>();
        for (RouteStats route : snapshot.routes()) {
            requests.put(route.route(), route.requests());
        }
        List<ExchangeRow> rows = new ArrayList<>();
        for (ExchangeStats stats : snapshot.exchanges()) {
            rows.add(new ExchangeRow(stats, requests.getOrDefault(stats.route(), 0L)));
        }
        rows.sort(Comparator.comparing((ExchangeRow row) -> row.requests == 0)
                .thenComparingDouble(row -> -row.each())
                .thenComparing(row -> row.stats.route().toString())
                .thenComparing(row -> row.stats.target()));
        return rows;
    }

    public ExchangeStats stats() {
        return stats;
    }

    /** The route's finished requests, with those that did not ask this peer; 0 for work outside requests. */
    public long requests() {
        return requests;
    }

    /** Exchanges per request, or all of them where there are no requests. */
    public double each() {
        return (double) stats.exchanges() / Math.max(1, requests);
    }
}
