package dev.systally.collector.report;

import dev.systally.collector.finding.Evidence;
import dev.systally.collector.finding.Finding;
import dev.systally.collector.finding.FindingState;
import dev.systally.collector.finding.FindingStatus;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Two reports side by side. */
public final class Comparison {
    private final Report before;
    private final Report after;
    private final History routes;
    private final List<FindingStatus> findings;

    Comparison(Report before, Report after) {
        this.before = before;
        this.after = after;
        routes = new History(
                List.of(), List.of(), List.of(), RouteTotals.in(before.snapshot()), RouteTotals.in(after.snapshot()));
        findings = new ArrayList<>(after.statuses());
        List<Finding> now = after.everFound();
        for (FindingStatus old : before.statuses()) {
            if (!old.state().isMended() && now.stream().noneMatch(old.finding()::sameCauseAs)) {
                FindingState state = Evidence.stateAfter(old.finding(), before.snapshot(), after.snapshot());
                findings.add(new FindingStatus(old.finding(), state, old.seenMillis(), ""));
            }
        }
        findings.sort(Comparator.comparing(FindingStatus::state));
    }

    /** As text. */
    public static String render(Report before, Report after) {
        return new Comparison(before, after).render();
    }

    /** The later report, with the findings of both, and the earlier one as each route's before. */
    Report asReport() {
        return new Report(after.snapshot(), after.snapshot(), findings, after.findingsStartMillis(), routes);
    }

    boolean isNew(FindingStatus status) {
        return status.isActive() && before.everFound().stream().noneMatch(status.finding()::sameCauseAs);
    }

    String describeBefore() {
        return describe(before);
    }

    List<String> warningsBefore() {
        return Phrases.warnings(before);
    }

    private String render() {
        Text text = new Text().labelled("Before: ", describe(before)).labelled("After:  ", describe(after));
        warningsBefore().forEach(warning -> text.blank().labelled("WARNING, before: ", warning));
        TextReport current = new TextReport(after, text);
        current.warnings();
        routes("SYSCALLS PER REQUEST", true, text);
        routes("SYSCALLS OUTSIDE REQUESTS", false, text);
        findings(text);
        current.batching();
        return text.toString();
    }

    private static String describe(Report report) {
        return Phrases.totals(report) + " (" + String.join(", ", Phrases.process(report.snapshot())) + ")";
    }

    private void routes(String heading, boolean served, Text text) {
        List<List<String>> rows = RouteChanges.rows(routes, served);
        if (!rows.isEmpty()) {
            rows.add(0, RouteChanges.heading(heading));
            text.blank().table(RouteChanges.ALIGNMENT, rows);
        }
    }

    private void findings(Text text) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("FINDINGS", "Now", "Finding", "Target"));
        for (FindingStatus status : findings) {
            Finding finding = status.finding();
            rows.add(List.of(
                    finding.routeLabel(), now(status), finding.name(), Printable.shortened(finding.target(), 32)));
        }
        if (findings.isEmpty()) {
            text.blank().paragraph("No findings, before or after.");
        } else {
            text.blank().table("llll", rows);
        }
    }

    private String now(FindingStatus status) {
        if (status.isActive()) {
            return isNew(status) ? "new" : "remains";
        }
        return status.state().label().replace('_', ' ');
    }
}
