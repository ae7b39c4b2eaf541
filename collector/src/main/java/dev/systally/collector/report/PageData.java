package dev.systally.collector.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.systally.collector.finding.FindingState;
import dev.systally.collector.finding.Findings;
import dev.systally.collector.model.Buckets;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.Snapshot;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the page's script reads: the JSON report's rows for one window, and every sentence that the text also says. It
 * is no public format, since a page and its data always come from one release.
 */
public final class PageData {
    /** Names that stand for more or less than a route. */
    private static final Map<String, String> ABOUT_ROUTES = Map.of(
            "(other)", "All routes past the cap, together. Raise routes.max to tell them apart.",
            "(unmatched)", "Requests that no route took, such as those answered 404.",
            "(background)", "Calls for no request, or for many: timers, selectors, accepts, start-up.",
            "(agent)", "Systally's own calls, this page's among them.",
            "(jvm)", "The JVM's own threads: collectors, compilers and the like.");

    private static final List<String> OUTSIDE_REQUESTS = List.of("(background)", "(agent)", "(jvm)");

    private final Report report;
    private final Snapshot shown;
    private final Predicate<RouteId> opened;
    private final @Nullable Live live;
    private final @Nullable Comparison comparison;

    private PageData(Report report, Predicate<RouteId> opened, @Nullable Live live, @Nullable Comparison comparison) {
        this.report = report;
        this.shown = live == null || live.wholeRun ? report.snapshot() : report.recent();
        this.opened = opened;
        this.live = live;
        this.comparison = comparison;
    }

    /** Only the routes that the reader has opened come with their flows. */
    public static PageData live(Report report, Live live, Predicate<RouteId> opened) {
        return new PageData(report, opened, live, null);
    }

    static PageData saved(Report report) {
        return new PageData(report, route -> true, null, null);
    }

    static PageData comparing(Report before, Report after) {
        Comparison comparison = new Comparison(before, after);
        return new PageData(comparison.asReport(), route -> true, null, comparison);
    }

    boolean isLive() {
        return live != null;
    }

    public void write(Writer out) throws IOException {
        try (JsonGenerator json = JsonWriter.FACTORY.createGenerator(out)) {
            JsonWriter rows = new JsonWriter(json);
            json.writeStartObject();
            rows.process(shown);
            json.writeNumberField("run_start_millis", report.snapshot().startMillis());
            json.writeNumberField("requests", Report.requests(shown));
            json.writeNumberField("syscalls", Report.syscalls(shown));
            json.writeBooleanField("counts_all", shown.libcCalls().isPresent());
            if (live != null) {
                live.write(json);
            }
            sentences(json, rows);
            findings(json, rows);
            List<RouteRow> routes = RouteRow.in(shown);
            rows.objects("routes", routes, rows::route);
            rows.objects("exchanges", ExchangeRow.in(shown), row -> {
                json.writeStringField("label", row.stats().route().toString());
                json.writeStringField("target", row.stats().target());
                json.writeNumberField("exchanges", row.stats().exchanges());
            });
            HistoryJson.write(report.history(), json);
            targets(json, rows);
            batching(json, rows);
            List<RouteId> all = new ArrayList<>(report.history().routes);
            all.addAll(report.history().before.keySet());
            routes.forEach(row -> all.add(row.route()));
            new PageFlows(json).write(shown, all.stream().filter(opened).collect(Collectors.toList()));
            json.writeEndObject();
        }
    }

    private void sentences(JsonGenerator json, JsonWriter rows) throws IOException {
        List<String> warnings = new ArrayList<>(Phrases.warnings(report));
        if (comparison != null) {
            json.writeStringField("baseline", comparison.describeBefore());
            comparison.warningsBefore().forEach(warning -> warnings.add("Before: " + warning));
        }
        rows.strings("warnings", warnings);
        json.writeStringField("left_out", Coverage.leftOut(shown));
        List<String> coverage = new ArrayList<>();
        KernelRow.in(shown).forEach(row -> coverage.add(Phrases.kernel(row)));
        if (coverage.isEmpty()) {
            coverage.add(Phrases.NO_KERNEL_TOTALS);
        }
        coverage.add(Phrases.UNSEEN);
        coverage.addAll(Phrases.probes(report));
        rows.strings("coverage", coverage);
        json.writeObjectFieldStart("about_routes");
        for (String route : new TreeSet<>(ABOUT_ROUTES.keySet())) {
            json.writeStringField(route, ABOUT_ROUTES.get(route));
        }
        json.writeEndObject();
        rows.strings("outside_requests", OUTSIDE_REQUESTS);
    }

    private void findings(JsonGenerator json, JsonWriter rows) throws IOException {
        rows.objects("findings", report.statuses(), status -> {
            rows.finding(status);
            json.writeStringField("saving", Phrases.saving(status.finding()));
            json.writeBooleanField("new", comparison != null && comparison.isNew(status));
        });
        json.writeNumberField("most_findings", Findings.MAX);
        json.writeStringField("findings_time", Phrases.findingsTime(report));
        json.writeObjectFieldStart("verdict");
        if (report.findings().isEmpty()) {
            json.writeStringField("title", Phrases.verdict(report));
            json.writeStringField("detail", Phrases.verdictDetail(report));
            json.writeBooleanField("well", Phrases.isWell(report));
        }
        json.writeEndObject();
        json.writeObjectFieldStart("states");
        for (FindingState state : FindingState.values()) {
            json.writeObjectFieldStart(state.label());
            json.writeStringField("name", StateWords.name(state));
            json.writeStringField("meaning", StateWords.meaning(state));
            json.writeEndObject();
        }
        json.writeEndObject();
    }

    private void targets(JsonGenerator json, JsonWriter rows) throws IOException {
        rows.objects("targets", TargetRow.in(shown), rows::target);
        json.writeArrayFieldStart("size_bounds");
        for (int i = 0; i < Buckets.CALL_SIZES.size() - 1; i++) {
            json.writeNumber(Buckets.CALL_SIZES.bound(i));
        }
        json.writeEndArray();
        json.writeBooleanField("has_loggers", !report.snapshot().appenders().isEmpty());
        rows.objects("appenders", AppenderRow.in(shown), rows::appender);
    }

    private void batching(JsonGenerator json, JsonWriter rows) throws IOException {
        Set<String> reasons = new TreeSet<>();
        rows.objects("batching", BatchRow.in(shown), row -> {
            String why = row.batch().whyNotBatched();
            json.writeStringField("mode", row.batch().mode());
            json.writeStringField("target", row.batch().target());
            json.writeNumberField("asked", row.callsAsked());
            json.writeNumberField("made", row.syscallsMade());
            json.writeStringField("why_not_batched", why == null ? "" : why);
            rows.counts("reasons", row.reasons());
            reasons.addAll(row.reasons().keySet());
        });
        json.writeObjectFieldStart("reasons");
        for (String reason : reasons) {
            json.writeStringField(reason, FlushReasons.meaning(reason));
        }
        json.writeEndObject();
    }

    /** What a page that follows a running JVM has asked for, and when it should ask again. */
    public static final class Live {
        private final boolean wholeRun;
        private final long windowMillis;
        private final long waitMillis;

        public Live(boolean wholeRun, long windowMillis, long waitMillis) {
            this.wholeRun = wholeRun;
            this.windowMillis = windowMillis;
            this.waitMillis = waitMillis;
        }

        private void write(JsonGenerator json) throws IOException {
            json.writeObjectFieldStart("live");
            json.writeStringField("window", wholeRun ? "run" : "recent");
            json.writeNumberField("window_millis", windowMillis);
            json.writeNumberField("wait_millis", waitMillis);
            json.writeEndObject();
        }
    }
}
