package dev.systally.collector.report;

import dev.systally.collector.finding.Figures;
import dev.systally.collector.finding.Finding;
import dev.systally.collector.finding.FindingState;
import dev.systally.collector.finding.FindingStatus;
import dev.systally.collector.model.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The report for a terminal. */
final class TextReport {
    private static final int MOST_FINDINGS = 20;
    private static final int MOST_ROUTES = 40;
    private static final int MOST_ROWS = 12;
    private static final int MOST_SYSCALLS = 3;
    private static final int MOST_SYSCALLS_OF_ALL = 8;

    private final Report report;
    private final Snapshot snapshot;
    private final Text text;

    TextReport(Report report, Text text) {
        this.report = report;
        this.snapshot = report.snapshot();
        this.text = text;
    }

    static String render(Report report) {
        Text text = new Text();
        TextReport parts = new TextReport(report, text);
        text.paragraph("Systally " + report.snapshot().version() + ": " + Phrases.totals(report) + " ("
                + String.join(", ", Phrases.process(report.snapshot())) + ")");
        parts.warnings();
        parts.findings();
        parts.routes();
        parts.exchanges();
        parts.change();
        parts.targets();
        parts.appenders();
        parts.batching();
        parts.coverage();
        return text.toString();
    }

    void warnings() {
        for (String warning : Phrases.warnings(report)) {
            text.blank().labelled("WARNING: ", warning);
        }
    }

    private void findings() {
        if (report.findings().isEmpty()) {
            text.blank().paragraph(Phrases.verdict(report) + " " + Phrases.verdictDetail(report));
        }
        int told = 0;
        for (FindingState state : FindingState.values()) {
            List<FindingStatus> statuses = new ArrayList<>(report.statuses());
            statuses.removeIf(status -> status.state() != state);
            if (!statuses.isEmpty()) {
                text.blank().paragraph(heading(state));
            }
            for (FindingStatus status : statuses.subList(0, Math.min(MOST_FINDINGS, statuses.size()))) {
                if (state.isMended()) {
                    mended(status.finding());
                } else {
                    finding(++told, status);
                }
            }
            more(statuses.size() - MOST_FINDINGS);
        }
    }

    private String heading(FindingState state) {
        return state == FindingState.ACTIVE
                ? "FINDINGS in " + Phrases.findingsTime(report) + ", costliest first"
                : StateWords.name(state).toUpperCase(Locale.ROOT) + ". " + StateWords.meaning(state);
    }

    private void mended(Finding finding) {
        text.labelled("  - ", finding.name() + " on " + finding.routeLabel() + ". Was: " + finding.evidence());
        if (!finding.site().isEmpty()) {
            text.labelled("    ", finding.site());
        }
    }

    private void finding(int rank, FindingStatus status) {
        Finding finding = status.finding();
        text.blank()
                .labelled((rank < 10 ? " " : "") + rank + ". ", finding.name() + " on " + finding.routeLabel())
                .labelled("    Seen   ", finding.evidence())
                .labelled("    At     ", finding.site().isEmpty() ? Phrases.NO_SITE : finding.site())
                .labelled("    Waste  ", Phrases.saving(finding))
                .labelled("    Fix    ", finding.fix());
        if (!status.batchOption().isEmpty()) {
            text.labelled("    Or     ", status.batchOption() + ", " + Phrases.NO_CODE_CHANGE);
        }
        if (!finding.whyNotBatched().isEmpty()) {
            text.labelled("    Note   ", "Not batched: " + finding.whyNotBatched());
        }
    }

    private void routes() {
        Map<Boolean, List<RouteRow>> served =
                report.routes().stream().collect(Collectors.partitioningBy(row -> row.requests() > 0));
        // Per call is a mean size, which says little beside calls that have none.
        boolean all = snapshot.libcCalls().isPresent();
        table(
                "lrrrl",
                List.of("ROUTES", "Requests", "Syscalls each", all ? "I/O" : "Per call", "Syscalls by name"),
                served.getOrDefault(true, List.of()),
                MOST_ROUTES,
                row -> List.of(
                        row.route().toString(),
                        Figures.count(row.requests()),
                        Figures.number(row.each(row.syscalls())),
                        all ? Figures.percent(row.ioSyscalls(), row.syscalls()) : Figures.bytes(row.meanBytes()),
                        split(row)));
        table(
                "lrl",
                List.of("OUTSIDE REQUESTS", "Syscalls", "Of which"),
                served.getOrDefault(false, List.of()),
                MOST_ROWS,
                row -> List.of(row.route().toString(), Figures.count(row.syscalls()), split(row)));
        leftOut();
    }

    private void leftOut() {
        text.blank().paragraph(Coverage.leftOut(snapshot));
        report.routes().stream()
                .filter(row -> row.requests() > 0 && !Coverage.leftOut(row).isEmpty())
                .limit(MOST_ROWS)
                .forEach(row -> text.labelled("  ", row.route() + ": " + Coverage.leftOut(row)));
        long loading =
                report.routes().stream().mapToLong(RouteRow::classLoading).sum();
        if (loading > 0) {
            text.paragraph("Class loading took " + Figures.counted((double) loading, "more syscall")
                    + ", which the tables leave out.");
        }
    }

    private void change() {
        List<History.Change> changes = report.history().changes;
        if (!changes.isEmpty()) {
            History.Change last = changes.get(changes.size() - 1);
            text.blank()
                    .paragraph(last.options + " was set "
                            + Figures.seconds(Math.max(0, snapshot.endMillis() - last.millis) / 1e3)
                            + " before the end, so the means above mix the times before and after.");
            table(
                    RouteChanges.ALIGNMENT,
                    RouteChanges.heading("SYSCALLS PER REQUEST"),
                    RouteChanges.rows(report.history(), true),
                    MOST_ROUTES,
                    row -> row);
        }
    }

    /** As in {@code 203 write, 2 read, 1 open, 3.5 others}. */
    private String split(RouteRow row) {
        StringJoiner parts = new StringJoiner(", ");
        Map<String, Long> calls = row.bySyscall();
        int most = snapshot.libcCalls().isPresent() ? MOST_SYSCALLS_OF_ALL : MOST_SYSCALLS;
        int named = calls.size() == most + 1 ? calls.size() : most;
        long others = 0;
        for (Map.Entry<String, Long> syscall : calls.entrySet()) {
            if (named-- > 0) {
                parts.add(Figures.number(row.each(syscall.getValue())) + " " + syscall.getKey());
            } else {
                others += syscall.getValue();
            }
        }
        if (others > 0) {
            parts.add(Figures.number(row.each(others)) + " other");
        }
        return parts.toString();
    }

    private void exchanges() {
        table(
                "llrr",
                List.of("EXCHANGES", "With", "In all", "Per request"),
                report.exchanges(),
                MOST_ROUTES,
                row -> List.of(
                        row.stats().route().toString(),
                        row.stats().target(),
                        Figures.count(row.stats().exchanges()),
                        row.requests() > 0 ? Figures.number(row.each()) : "-"));
    }

    private void targets() {
        table(
                "lllrrr",
                List.of("TARGETS", "Kind", "Way", "Calls", "Bytes", "Per call"),
                TargetRow.in(snapshot),
                MOST_ROWS,
                row -> List.of(
                        row.label(),
                        row.kind().label(),
                        row.direction().label(),
                        Figures.count(row.calls()),
                        Figures.bytes(row.bytes()),
                        Figures.bytes(row.meanBytes())));
    }

    private void appenders() {
        table(
                "lrrrr",
                List.of("LOGGERS", "Events", "Writes", "Bytes", "Events per write"),
                AppenderRow.in(snapshot),
                MOST_ROWS,
                row -> List.of(
                        row.appender().id().toString(),
                        Figures.count(row.appender().events()),
                        Figures.count(row.writes()),
                        Figures.bytes(row.bytes()),
                        Phrases.eventsPerWrite(row)));
    }

    void batching() {
        List<BatchRow> rows = BatchRow.in(snapshot);
        table(
                "llrrl",
                List.of("BATCHING", "Mode", "Calls asked", "Syscalls made", "Because"),
                rows,
                MOST_ROWS,
                row -> List.of(
                        row.batch().target(),
                        row.batch().mode(),
                        Figures.count(row.callsAsked()),
                        Figures.count(row.syscallsMade()),
                        Phrases.syscallReasons(row)));
        List<BatchRow> shown = rows.subList(0, Math.min(MOST_ROWS, rows.size()));
        shown.stream()
                .flatMap(row -> row.reasons().keySet().stream())
                .distinct()
                .filter(reason -> !FlushReasons.meaning(reason).isEmpty())
                .forEach(reason -> text.labelled("  " + reason + ": ", FlushReasons.meaning(reason)));
        shown.stream()
                .map(BatchRow::batch)
                .filter(batch -> batch.whyNotBatched() != null)
                .map(batch -> batch.target() + ": " + batch.whyNotBatched())
                .distinct()
                .forEach(line -> text.labelled("Not batched: ", line));
    }

    private void coverage() {
        text.blank().paragraph("COVERAGE");
        List<KernelRow> kernel = KernelRow.in(snapshot);
        kernel.forEach(row -> text.paragraph(Phrases.kernel(row)));
        if (kernel.isEmpty()) {
            text.paragraph(Phrases.NO_KERNEL_TOTALS);
        }
        Phrases.probes(report).forEach(text::paragraph);
        text.paragraph(Phrases.UNSEEN);
    }

    private <T> void table(
            String alignment, List<String> heading, List<T> rows, int most, Function<T, List<String>> cells) {
        if (rows.isEmpty()) {
            return;
        }
        List<List<String>> lines = new ArrayList<>(List.of(heading));
        rows.stream().limit(most).map(cells).forEach(lines::add);
        text.blank().table(alignment, lines);
        more(rows.size() - most);
    }

    private void more(int hidden) {
        if (hidden > 0) {
            text.paragraph(Phrases.more(hidden));
        }
    }
}
