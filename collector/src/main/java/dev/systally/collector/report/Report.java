package dev.systally.collector.report;

import dev.systally.collector.finding.ClassLoading;
import dev.systally.collector.finding.Finding;
import dev.systally.collector.finding.Findings;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.ProbeState;
import dev.systally.collector.model.ProbeStatus;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.RouteStats;
import dev.systally.collector.model.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A snapshot and what was found in it. Every table is worked out from the snapshot, so the formats cannot disagree. */
public final class Report {
    private final Snapshot snapshot;
    private final List<Finding> findings;
    private final List<Finding> cleared;
    private final long findingsStartMillis;

    Report(Snapshot snapshot, List<Finding> findings, List<Finding> cleared, long findingsStartMillis) {
        this.snapshot = snapshot;
        this.findings = List.copyOf(findings);
        this.cleared = List.copyOf(cleared);
        this.findingsStartMillis = findingsStartMillis;
    }

    /** A report whose findings cover all of the snapshot. */
    public static Report of(Snapshot snapshot) {
        return new Report(snapshot, Findings.in(snapshot), List.of(), snapshot.startMillis());
    }

    /** A report whose tables cover the whole run, and whose findings cover its recent part. */
    public static Report live(Snapshot run, Snapshot recent) {
        if (recent.startMillis() <= run.startMillis()) {
            return of(run);
        }
        List<Finding> active = Findings.in(recent);
        List<Finding> cleared = new ArrayList<>(Findings.in(run));
        cleared.removeIf(finding -> active.stream().anyMatch(finding::sameCauseAs));
        return new Report(run, active, cleared, recent.startMillis());
    }

    /** What happened after an earlier report of the same run. */
    public Report since(Report earlier) {
        return of(snapshot.since(earlier.snapshot));
    }

    /** Whether both come from one process, with the agent attached all the while. */
    public boolean isSameRunAs(Report other) {
        return snapshot.pid() == other.snapshot.pid() && snapshot.startMillis() == other.snapshot.startMillis();
    }

    /** Costliest first. */
    public List<Finding> findings() {
        return findings;
    }

    /** The findings, and after them those that have cleared. */
    public List<Finding> everFound() {
        List<Finding> all = new ArrayList<>(findings);
        all.addAll(cleared);
        return all;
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

    Snapshot snapshot() {
        return snapshot;
    }

    /** Findings of the run as a whole that recent traffic no longer shows. */
    List<Finding> cleared() {
        return cleared;
    }

    long findingsStartMillis() {
        return findingsStartMillis;
    }

    long requests() {
        return snapshot.routes().stream().mapToLong(RouteStats::requests).sum();
    }

    /** As in the tables, without class loading; and without the agent's own. */
    long syscalls() {
        return snapshot.flows().stream()
                .filter(flow -> !flow.route().equals(RouteId.AGENT) && !ClassLoading.is(flow))
                .mapToLong(Flow::calls)
                .sum();
    }
}
