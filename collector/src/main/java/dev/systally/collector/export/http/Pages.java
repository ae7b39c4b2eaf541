package dev.systally.collector.export.http;

import dev.systally.collector.export.Metric;
import dev.systally.collector.export.Reading;
import dev.systally.collector.export.Series;
import dev.systally.collector.export.prometheus.Exposition;
import dev.systally.collector.model.Snapshot;
import dev.systally.collector.report.Format;
import dev.systally.collector.report.JsonWriter;
import dev.systally.collector.report.LiveRun;
import dev.systally.collector.report.Report;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Everything that can be asked of a running agent, and the little that must be remembered between questions. */
public final class Pages {
    private final Supplier<Snapshot> snapshots;
    private final LiveRun run;
    private int mostRoutes;
    private @Nullable Series series;
    private @Nullable Exposition exposition;
    private @Nullable LivePage livePage;

    public Pages(Supplier<Snapshot> snapshots, int mostRoutes, long windowMillis) {
        this.snapshots = snapshots;
        this.run = new LiveRun(snapshots, windowMillis);
        this.mostRoutes = mostRoutes;
    }

    /** For the agent to tell of ticks and of changes of options. */
    public LiveRun run() {
        return run;
    }

    /** Takes a new {@code routes.max}. A lower one changes nothing, since no series is given up. */
    public void allow(int routes) {
        Series inUse;
        synchronized (this) {
            inUse = routes > mostRoutes ? series : null;
            mostRoutes = Math.max(mostRoutes, routes);
        }
        if (inUse != null) {
            inUse.widen(routes, snapshots.get());
        }
    }

    /** The page at a path. */
    public Response get(String path, String query) throws IOException {
        switch (path) {
            case "/metrics":
                Response metrics = Response.ok(Exposition.CONTENT_TYPE);
                exposition().write(readings(), metrics);
                return metrics;
            case "/":
                return livePage().page();
            case "/page.json":
                return livePage().data(query);
            case "/report.html":
                return Response.ok(LivePage.HTML).append(Format.HTML.render(run.report()));
            case "/report":
                return Response.ok("text/plain; charset=utf-8").append(Format.TEXT.render(run.report()));
            case "/report.json":
                Response json = Response.ok("application/json");
                try (Writer out = new OutputStreamWriter(json, StandardCharsets.UTF_8)) {
                    JsonWriter.write(run.report(), out);
                }
                return json;
            default:
                return Response.error(
                        "404 Not Found", "The pages are /, /metrics, /report, /report.json and /report.html.");
        }
    }

    /** The same as {@code /report.json}. */
    public String liveJson() {
        return Format.JSON.render(run.report());
    }

    /** The report at exit, whose findings cover the whole run, in the format that its destination asks for. */
    public String finalReport(Snapshot last, String destination) {
        return Format.of(destination).render(run.finalReport(last));
    }

    /** The metrics at exit, whose findings cover the whole run. */
    public void writeFinalMetrics(Snapshot last, OutputStream out) throws IOException {
        exposition().write(finalReadings(last), out);
    }

    /** The metrics as they stand, for any output. */
    public Map<Metric, List<Reading>> readings() {
        Report report = run.reportWithoutHistory();
        return series().read(report.snapshot(), report.statuses());
    }

    /** The metrics at exit, for any output. */
    public Map<Metric, List<Reading>> finalReadings(Snapshot last) {
        return series().read(last, run.finalReport(last).statuses());
    }

    private synchronized LivePage livePage() {
        if (livePage == null) {
            livePage = new LivePage(run);
        }
        return livePage;
    }

    private synchronized Exposition exposition() {
        if (exposition == null) {
            exposition = new Exposition();
        }
        return exposition;
    }

    private synchronized Series series() {
        if (series == null) {
            series = new Series(mostRoutes);
        }
        return series;
    }
}
