package dev.systally.install;

import dev.systally.collector.model.ExchangeSite;
import dev.systally.collector.model.ExchangeStats;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.Site;
import dev.systally.runtime.exchange.ExchangeCell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Copies the runtime's counts of exchanges into the collector's model. */
final class ExchangeCounters {
    private ExchangeCounters() {}

    static List<ExchangeStats> read(List<ExchangeCell> cells) {
        Map<List<Object>, ExchangeStats> byLabels = new LinkedHashMap<>();
        for (ExchangeCell cell : cells) {
            RouteId route = new RouteId(cell.route.method, cell.route.template);
            List<Object> labels = List.of(route, cell.peer.label);
            // Past a cap, two cells can have the same labels. The model wants one entry for them.
            ExchangeStats same = byLabels.get(labels);
            long exchanges = cell.exchanges() + (same == null ? 0 : same.exchanges());
            List<ExchangeSite> sites = sites(cell);
            if (exchanges > 0) {
                byLabels.put(labels, new ExchangeStats(route, cell.peer.label, exchanges, cell.samples(), sites));
            }
        }
        return new ArrayList<>(byLabels.values());
    }

    /** By route and peer, where the application's lines began some of the exchanges. */
    static Map<List<Object>, List<Site>> lines(List<ExchangeStats> all) {
        Map<List<Object>, List<Site>> lines = new HashMap<>();
        for (ExchangeStats stats : all) {
            List<Site> sites = new ArrayList<>();
            for (ExchangeSite line : stats.sites()) {
                sites.add(line.site());
                if (line.site().application()) {
                    lines.put(List.of(stats.route(), stats.target()), sites);
                }
            }
        }
        return lines;
    }

    /** The most sampled first. */
    private static List<ExchangeSite> sites(ExchangeCell cell) {
        List<ExchangeSite> sites = new ArrayList<>();
        for (ExchangeCell.Line line : cell.lines()) {
            int place = 0;
            while (place < sites.size() && sites.get(place).site().samples() >= line.samples) {
                place++;
            }
            Site site = new Site(line.site.frame, line.site.stack, line.site.application, null, line.samples);
            sites.add(place, new ExchangeSite(site, line.repeats));
        }
        return sites;
    }
}
