package dev.systally.collector.report;

import dev.systally.collector.finding.ClassLoading;
import dev.systally.collector.finding.Starts;
import dev.systally.collector.model.Buckets;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.RouteStats;
import dev.systally.collector.model.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The syscalls of one route. Class loading is set apart: the first request pays for it once, so a mean that held it
 * would say more about the length of the run than about the route.
 */
public final class RouteRow {
    private final RouteId route;
    private final Map<String, Long> calls = new HashMap<>();
    private RouteStats stats;
    private long syscalls;
    private long ioSyscalls;
    private long threads;
    private long processes;
    private long classLoading;
    private long transfers;
    private long bytes;

    private RouteRow(RouteId route) {
        this.route = route;
        stats = new RouteStats(route, 0, 0, Buckets.REQUEST_SYSCALLS, false);
    }

    static List<RouteRow> in(Snapshot snapshot) {
        Map<RouteId, RouteRow> rows = new HashMap<>();
        for (RouteStats stats : snapshot.routes()) {
            rows.computeIfAbsent(stats.route(), RouteRow::new).stats = stats;
        }
        for (Flow flow : snapshot.flows()) {
            rows.computeIfAbsent(flow.route(), RouteRow::new)
                    .add(flow, snapshot.libcCalls().isPresent());
        }
        List<RouteRow> sorted = new ArrayList<>(rows.values());
        sorted.removeIf(row -> row.requests() == 0 && row.syscalls == 0 && row.classLoading == 0);
        sorted.sort(Comparator.comparing((RouteRow row) -> row.requests() == 0)
                .thenComparing(row -> row.route.equals(RouteId.AGENT))
                .thenComparingDouble(row -> -row.each(row.syscalls))
                .thenComparing(row -> row.route.toString()));
        return sorted;
    }

    private void add(Flow flow, boolean countsAll) {
        if (ClassLoading.is(flow)) {
            classLoading += flow.calls();
        } else if (flow.calls() > 0) {
            syscalls += flow.calls();
            ioSyscalls += flow.isIo() ? flow.calls() : 0;
            threads += !countsAll && flow.target().equals(Starts.THREAD) ? flow.calls() : 0;
            processes += flow.target().equals(Starts.PROCESS) ? flow.calls() : 0;
            transfers += flow.sizes().total();
            bytes += flow.bytes();
            calls.merge(flow.syscall(), flow.calls(), Long::sum);
        }
    }

    public RouteId route() {
        return route;
    }

    /** Finished requests; 0 for work outside requests. */
    public long requests() {
        return stats.requests();
    }

    public boolean guessed() {
        return stats.guessed();
    }

    public long syscalls() {
        return syscalls;
    }

    /** Those on files, sockets and the like. With {@code count=all}, native code's are among them. */
    public long ioSyscalls() {
        return ioSyscalls;
    }

    long threads() {
        return threads;
    }

    long processes() {
        return processes;
    }

    /** Calls by syscall, most first. */
    public Map<String, Long> bySyscall() {
        return mostFirst(calls);
    }

    /** So many calls as a figure per request, or as they are where there are no requests. */
    public double each(long count) {
        return (double) count / Math.max(1, requests());
    }

    /** The mean size of the reads and writes that succeeded. */
    long meanBytes() {
        return Math.round((double) bytes / Math.max(1, transfers));
    }

    long classLoading() {
        return classLoading;
    }

    RouteStats stats() {
        return stats;
    }

    static Map<String, Long> mostFirst(Map<String, Long> counts) {
        Map<String, Long> sorted = new LinkedHashMap<>();
        counts.entrySet().stream()
                .filter(entry -> entry.getValue() > 0)
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                .forEach(entry -> sorted.put(entry.getKey(), entry.getValue()));
        return sorted;
    }
}
