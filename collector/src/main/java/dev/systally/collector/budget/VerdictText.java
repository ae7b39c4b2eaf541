package dev.systally.collector.budget;

import dev.systally.collector.budget.LimitResult.State;
import dev.systally.collector.finding.Figures;
import dev.systally.collector.finding.Finding;
import dev.systally.collector.model.ProbeStatus;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.report.Printable;
import dev.systally.collector.report.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A verdict in words. */
final class VerdictText {
    private static final int MOST_ROUTES_NAMED = 12;

    /** A comment on a pull request may have 65,536 characters. */
    private static final int MOST_MARKDOWN_ROWS = 50;

    private final Verdict verdict;

    VerdictText(Verdict verdict) {
        this.verdict = verdict;
    }

    String forTerminal() {
        List<List<String>> table = new ArrayList<>(List.of(LimitResult.HEADING));
        verdict.results().forEach(result -> table.add(result.cells()));
        return new Text().table("llrrrl", table) + explain(verdict.results()) + remarks() + "\n"
                + new Text().paragraph(conclusion());
    }

    /** All that came from the application is code, in which nothing is markup, a link or a mention. */
    String markdown() {
        StringBuilder page = new StringBuilder("### Syscall budget\n\n**" + conclusion() + "**\n");
        List<LimitResult> failed = verdict.results().stream()
                .filter(result -> result.state != State.OK)
                .limit(MOST_MARKDOWN_ROWS)
                .collect(Collectors.toList());
        if (!failed.isEmpty()) {
            page.append("\n" + row(LimitResult.HEADING).replace("ROUTE", "Route") + "|---|---|--:|--:|--:|---|\n");
        }
        for (LimitResult result : failed) {
            List<String> cells = new ArrayList<>(result.cells());
            cells.set(0, code(cells.get(0)));
            cells.set(1, code(cells.get(1)));
            page.append(row(cells));
        }
        (explain(failed) + remarks())
                .lines()
                .forEach(line -> page.append(line.isEmpty() ? "\n" : "    " + line + "\n"));
        return page.toString();
    }

    private static String row(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    private static String code(String text) {
        return "`" + Printable.of(text).replace('`', '\'').replace("|", "\\|") + "`";
    }

    /** Why these results are as they are. Each part follows a blank line. */
    String explain(List<LimitResult> results) {
        Text text = new Text();
        Set<Finding> shown = Collections.newSetFromMap(new IdentityHashMap<>());
        for (LimitResult result : results) {
            if (result.state == State.OVER) {
                List<Finding> findings = verdict.findingsOn(result.route);
                if (!result.line.isEmpty() && findings.stream().noneMatch(one -> result.line.equals(one.site()))) {
                    text.blank()
                            .paragraph(result.measure + " on " + result.route)
                            .labelled("  Mostly at  ", result.line);
                    if (!result.fix.isEmpty()) {
                        text.labelled("  Fix        ", result.fix);
                    }
                }
                findings.stream().filter(shown::add).forEach(finding -> add(finding, text));
            }
        }
        if (count(results, State.NO_TRAFFIC) > 0) {
            text.blank().paragraph(traffic());
        }
        if (count(results, State.NOT_SEEN) > 0) {
            text.blank()
                    .paragraph("NOT SEEN: the route had no exchange with that peer, or the report is from release"
                            + " 0.1.0, which did not count them. Name the peer as the report does, or by its port.");
        }
        return text.toString();
    }

    private static void add(Finding finding, Text text) {
        text.blank().paragraph(finding.name() + " on " + finding.routeLabel()).labelled("  Seen  ", finding.evidence());
        if (!finding.site().isEmpty()) {
            text.labelled("  At    ", finding.site());
        }
        text.labelled("  Fix   ", finding.fix());
    }

    private String traffic() {
        List<RouteId> seen = verdict.seen();
        if (seen.isEmpty()) {
            return "No request was seen at all. Were any sent, to a JVM with the agent and a supported server?";
        }
        return seen.stream()
                .limit(MOST_ROUTES_NAMED)
                .map(RouteId::toString)
                .collect(Collectors.joining(
                        ", ", "Requests were seen on ", seen.size() > MOST_ROUTES_NAMED ? " and more." : "."));
    }

    private String remarks() {
        Text text = new Text();
        verdict.hidden().forEach((route, limits) -> text.blank().paragraph(GuessedRoutes.explain(route, limits)));
        verdict.failedProbes().forEach(probe -> text.blank().paragraph(explain(probe)));
        return text.toString();
    }

    static String explain(ProbeStatus failed) {
        return "Probe " + failed.name() + " failed, so syscalls may be missing from their routes. To check without it,"
                + " run with probes.off=" + failed.name() + ". " + failed.detail();
    }

    private String conclusion() {
        List<LimitResult> results = verdict.results();
        String limits = Figures.counted(results.size(), "limit");
        if (verdict.passed()) {
            return "Passed: " + limits + " met.";
        }
        List<String> causes = new ArrayList<>();
        int over = count(results, State.OVER);
        int untested = count(results, State.NO_TRAFFIC) + count(results, State.NOT_SEEN);
        if (over > 0) {
            causes.add(over + " of " + limits + " exceeded");
        }
        if (untested > 0) {
            causes.add(Figures.counted(untested, "limit") + " saw no traffic");
        }
        if (!verdict.failedProbes().isEmpty()) {
            causes.add(Figures.counted(verdict.failedProbes().size(), "probe") + " failed");
        }
        return "Failed: " + String.join("; ", causes) + ".";
    }

    private static int count(List<LimitResult> results, State state) {
        return (int) results.stream().filter(result -> result.state == state).count();
    }
}
