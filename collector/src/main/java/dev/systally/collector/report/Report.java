package dev.systally.collector.report;

import dev.systally.collector.finding.ClassLoading;
import dev.systally.collector.finding.Finding;
import dev.systally.collector.finding.FindingStatus;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.ProbeState;
import dev.systally.collector.model.ProbeStatus;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.RouteStats;
import dev.systally.collector.model.Snapshot;
import java.util.List;
import java.util.stream.Collectors;

/** A snapshot and what was found in it. Every table is worked out from the snapshot, so the formats cannot disagree. */
public final class Report {
    private final Snapshot snapshot;
    private final Snapshot recent;
    private final List<FindingStatus> statuses;
    private final long findingsStartMillis;
    private final History history;

    Report(
            Snapshot snapshot,
            Snapshot recent,
            List<FindingStatus> statuses,
            long findingsStartMillis,
            History history) {
        this.snapshot = snapshot;
        this.recent = recent;
        this.statuses = List.copyOf(statuses);
        this.findingsStartMillis = findingsStartMillis;
        this.history = history;
    }

    /** A report whose findings cover all of the snapshot. */
    public static Report of(Snapshot snapshot) {
        return new Report(snapshot, snapshot, FindingStatus.in(snapshot), snapshot.startMillis(), History.NONE);
    }

    Report with(History another) {
        return new Report(snapshot, recent, statuses, findingsStartMillis, another);
    }

    /** What happened after an earlier report of the same run. */
    public Report since(Report earlier) {
        return of(snapshot.since(earlier.snapshot)).with(history.from(earlier.snapshot.endMillis()));
    }

    /** Whether both come from one process, with the agent attached all the while. */
    public boolean isSameRunAs(Report other) {
        return snapshot.pid() == other.snapshot.pid() && snapshot.startMillis() == other.snapshot.startMillis();
    }

    /** Every finding, the active ones first. */
    public List<FindingStatus> statuses() {
        return statuses;
    }

    /** Those that are active, costliest first. */
    public List<Finding> findings() {
        return statuses(true).stream().map(FindingStatus::finding).collect(Collectors.toList());
    }

    /** In any state. */
    public List<Finding> everFound() {
        return statuses.stream().map(FindingStatus::finding).collect(Collectors.toList());
    }

    List<FindingStatus> statuses(boolean active) {
        return statuses.stream().filter(status -> status.isActive() == active).collect(Collectors.toList());
    }

    /** Routes with requests by syscalls per request, then the rest by syscalls. */
    public List<RouteRow> routes() {
        return RouteRow.in(snapshot);
    }

    /** Routes with requests by exchanges per request with each peer, then the rest by exchanges. */
    public List<ExchangeRow> exchanges() {
        return ExchangeRow.in(snapshot);
    }

    public List<ProbeStatus> probes(ProbeState state) {
        return snapshot.probes().stream()
                .filter(probe -> probe.state() == state)
                .collect(Collectors.toList());
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    /** In a live report, the window by which the findings are judged; in any other, the snapshot. */
    Snapshot recent() {
        return recent;
    }

    History history() {
        return history;
    }

    long findingsStartMillis() {
        return findingsStartMillis;
    }

    long requests() {
        return requests(snapshot);
    }

    long syscalls() {
        return syscalls(snapshot);
    }

    static long requests(Snapshot snapshot) {
        return snapshot.routes().stream().mapToLong(RouteStats::requests).sum();
    }

    /** As in the tables, without class loading; and without the agent's own. */
    static long syscalls(Snapshot snapshot) {
        return snapshot.flows().stream()
                .filter(flow -> !flow.route().equals(RouteId.AGENT) && !ClassLoading.is(flow))
                .mapToLong(Flow::calls)
                .sum();
    }
}
