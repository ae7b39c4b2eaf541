package dev.systally.collector.model;

import java.util.ArrayList;
import java.util.List;

/**
 * The exchanges of one route with one peer: its queries, commands and HTTP calls, with a pipeline or a batch as one.
 * Unlike syscalls, their number does not depend on scheduling.
 */
public final class ExchangeStats {
    private final RouteId route;
    private final String target;
    private final long exchanges;
    private final long samples;
    private final List<ExchangeSite> sites;

    public ExchangeStats(RouteId route, String target, long exchanges, long samples, List<ExchangeSite> sites) {
        this.route = route;
        this.target = target;
        this.exchanges = exchanges;
        this.samples = samples;
        this.sites = List.copyOf(sites);
    }

    public RouteId route() {
        return route;
    }

    /** The peer, under the label that its flows have, such as {@code tcp:out:10.0.0.7:5432}. */
    public String target() {
        return target;
    }

    /** Exact. */
    public long exchanges() {
        return exchanges;
    }

    /** The whole of which each site's samples are a part. Rare lines are in it, and not among the sites. */
    public long samples() {
        return samples;
    }

    /** The most sampled first. */
    public List<ExchangeSite> sites() {
        return sites;
    }

    /** The exchanges that so many samples stand for. */
    public long estimate(long someSamples) {
        return Math.round(exchanges * Math.min(1, (double) someSamples / Math.max(1, samples)));
    }

    Object key() {
        return List.of(route, target);
    }

    // Tracing is sparse: a window with no trace of its own is best explained by the older ones.
    ExchangeStats since(ExchangeStats earlier) {
        long more = Math.max(0, exchanges - earlier.exchanges);
        if (samples <= earlier.samples) {
            return new ExchangeStats(route, target, more, samples, sites);
        }
        List<ExchangeSite> recent = new ArrayList<>();
        for (ExchangeSite site : sites) {
            ExchangeSite change = site;
            for (ExchangeSite before : earlier.sites) {
                if (before.site().frame().equals(site.site().frame())) {
                    change = site.since(before);
                }
            }
            if (change.site().samples() > 0) {
                recent.add(change);
            }
        }
        recent.sort((a, b) -> Long.compare(b.site().samples(), a.site().samples()));
        return new ExchangeStats(route, target, more, samples - earlier.samples, recent);
    }
}
