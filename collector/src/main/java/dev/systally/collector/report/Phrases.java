package dev.systally.collector.report;

import dev.systally.collector.finding.Figures;
import dev.systally.collector.finding.Finding;
import dev.systally.collector.model.BatchTarget;
import dev.systally.collector.model.ProbeState;
import dev.systally.collector.model.ProbeStatus;
import dev.systally.collector.model.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** What the text and the page both say. Nothing here is escaped yet. */
final class Phrases {
    static final String UNSEEN = "The kernel keeps totals of reads and writes alone, so a share of those says nothing"
            + " of futex or any other syscall. Counts are exact; times and lines come from samples.";
    static final String NO_KERNEL_TOTALS = "The kernel's own totals are not available here.";
    static final String NO_SITE = "not sampled yet";
    static final String NO_CODE_CHANGE = "with no change to the code";

    private Phrases() {}

    static List<String> process(Snapshot snapshot) {
        List<String> parts = new ArrayList<>(List.of("pid " + snapshot.pid(), "Java " + snapshot.javaVersion()));
        snapshot.libcCalls().ifPresent(any -> parts.add("count=all"));
        parts.add("batch=" + snapshot.batchMode());
        return parts;
    }

    static String totals(Report report) {
        String requests =
                report.requests() == 0 ? "" : Figures.counted((double) report.requests(), "request") + " and ";
        return requests + Figures.counted((double) report.syscalls(), "syscall") + " in "
                + Figures.seconds(report.snapshot().seconds());
    }

    /** The time that the findings cover, as in "the last 30 s". */
    static String findingsTime(Report report) {
        Snapshot snapshot = report.snapshot();
        return report.findingsStartMillis() <= snapshot.startMillis()
                ? Figures.seconds(snapshot.seconds())
                : "the last " + Figures.seconds(Math.max(0, snapshot.endMillis() - report.findingsStartMillis()) / 1e3);
    }

    /** The heading of a report that has no active finding. */
    static String verdict(Report report) {
        long untried = untried(report);
        if (untried > 0) {
            return Figures.counted((double) untried, "finding") + " not known to be fixed.";
        }
        if (!report.probes(ProbeState.FAILED).isEmpty()) {
            return "No findings in what could be seen.";
        }
        if (!report.statuses().isEmpty()) {
            return "Every finding is cured or gone.";
        }
        return hasTraffic(report) ? "All is well." : "No traffic has come.";
    }

    static String verdictDetail(Report report) {
        if (!report.statuses().isEmpty()) {
            return "None was seen in " + findingsTime(report) + ".";
        }
        return hasTraffic(report)
                ? "Nothing wasted enough syscalls to be worth a change in "
                        + Figures.seconds(report.snapshot().seconds()) + "."
                : "No request has finished, and nothing else that the process did raised a finding.";
    }

    /** Whether a report with no active finding is good news. */
    static boolean isWell(Report report) {
        return untried(report) == 0 && report.probes(ProbeState.FAILED).isEmpty() && hasTraffic(report);
    }

    private static long untried(Report report) {
        return report.statuses(false).stream()
                .filter(status -> !status.state().isMended())
                .count();
    }

    /** A program that serves no requests has traffic once it does more than a JVM's start takes. */
    static boolean hasTraffic(Report report) {
        long transfers = TargetRow.in(report.snapshot()).stream()
                .mapToLong(TargetRow::calls)
                .sum();
        return report.requests() > 0 || transfers >= 1000;
    }

    static String savedSyscalls(Finding finding) {
        return Figures.counted((double) finding.savedSyscalls() / Math.max(1, finding.requests()), "syscall");
    }

    static String savedTime(Finding finding) {
        return Figures.nanos((double) finding.savedNanos() / Math.max(1, finding.requests()));
    }

    static String saving(Finding finding) {
        String each = savedSyscalls(finding) + " and about " + savedTime(finding);
        return finding.requests() == 0
                ? each
                : each + " per request; about " + Figures.nanos((double) finding.savedNanos()) + " over "
                        + Figures.counted((double) finding.requests(), "request");
    }

    /** What must be read before the figures are trusted. */
    static List<String> warnings(Report report) {
        List<String> warnings = new ArrayList<>();
        for (ProbeStatus probe : report.probes(ProbeState.FAILED)) {
            warnings.add("Probe " + probe.name() + " failed, so what it would show is missing, not zero"
                    + (probe.detail().isEmpty() ? "." : ": " + probe.detail()));
        }
        for (BatchTarget batch : report.snapshot().batches()) {
            if (batch.lostBytes() > 0) {
                warnings.add(batch.target() + " refused " + Figures.bytes(batch.lostBytes())
                        + " that batching held for it.");
            }
        }
        return warnings;
    }

    /** A line for each state that some probe is in, but for those that wait for a framework to load. */
    static List<String> probes(Report report) {
        List<String> lines = new ArrayList<>();
        for (ProbeState state : ProbeState.values()) {
            List<ProbeStatus> probes = report.probes(state);
            boolean explained = state == ProbeState.UNAVAILABLE || state == ProbeState.UNVERIFIED;
            if (state != ProbeState.WAITING && !probes.isEmpty()) {
                lines.add(probes.stream()
                        .map(probe -> explained && !probe.detail().isEmpty()
                                ? probe.name() + " (" + probe.detail() + ")"
                                : probe.name())
                        .collect(Collectors.joining(", ", "Probes " + state.label() + ": ", ".")));
            }
        }
        return lines;
    }

    static String kernel(KernelRow row) {
        String share =
                row.kernel() == 0 ? "" : " (" + Figures.percent((double) row.counted(), (double) row.kernel()) + ")";
        return "The kernel counted "
                + Figures.counted((double) row.kernel(), row.direction().label()) + "; Systally saw "
                + Figures.count(row.counted()) + share + ".";
    }

    /** As in {@code 12 full, 3 delay, 64 not held}. */
    static String syscallReasons(BatchRow row) {
        StringJoiner reasons = new StringJoiner(", ");
        row.reasons().forEach((reason, calls) -> reasons.add(Figures.count(calls) + " " + reason));
        return reasons.toString();
    }

    static String eventsPerWrite(AppenderRow row) {
        return row.writes() == 0 ? "-" : Figures.number((double) row.appender().events() / row.writes());
    }

    static String more(int hidden) {
        return "And " + Figures.count(hidden) + " more, which the JSON report lists.";
    }
}
