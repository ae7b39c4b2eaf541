package dev.systally.collector.export.http;

import dev.systally.collector.export.Metric;
import dev.systally.collector.export.Reading;
import dev.systally.collector.export.Series;
import dev.systally.collector.export.prometheus.Exposition;
import dev.systally.collector.finding.Findings;
import dev.systally.collector.finding.RecentTraffic;
import dev.systally.collector.model.Snapshot;
import dev.systally.collector.report.Format;
import dev.systally.collector.report.HtmlReport;
import dev.systally.collector.report.JsonWriter;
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
    private final RecentTraffic recent = new RecentTraffic();
    private int mostRoutes;
    private @Nullable Series series;

    public Pages(Supplier<Snapshot> snapshots, int mostRoutes) {
        this.snapshots = snapshots;
        this.mostRoutes = mostRoutes;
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
    public Response get(String path) throws IOException {
        switch (path) {
            case "/metrics":
                Response metrics = Response.ok(Exposition.CONTENT_TYPE);
                Exposition.write(readings(), metrics);
                return metrics;
            case "/":
                return Response.ok("text/html; charset=utf-8").append(HtmlReport.live(liveReport()));
            case "/report":
                return Response.ok("text/plain; charset=utf-8").append(Format.TEXT.render(liveReport()));
            case "/report.json":
                Response json = Response.ok("application/json");
                try (Writer out = new OutputStreamWriter(json, StandardCharsets.UTF_8)) {
                    JsonWriter.write(liveReport(), out);
                }
                return json;
            default:
                return Response.error("404 Not Found", "The pages are /, /metrics, /report and /report.json.");
        }
    }

    /** The same as {@code /report.json}. */
    public String liveJson() {
        return Format.JSON.render(liveReport());
    }

    /** The report at exit, whose findings cover the whole run, in the format that its destination asks for. */
    public static String finalReport(Snapshot run, String destination) {
        return Format.of(destination).render(Report.of(run));
    }

    /** The metrics at exit, whose findings cover the whole run. */
    public void writeFinalMetrics(Snapshot run, OutputStream out) throws IOException {
        Exposition.write(finalReadings(run), out);
    }

    /** The metrics as they stand, for any output. */
    public Map<Metric, List<Reading>> readings() {
        Snapshot now = snapshots.get();
        return series().read(now, recent.findings(now));
    }

    /** The metrics at exit, for any output. */
    public Map<Metric, List<Reading>> finalReadings(Snapshot run) {
        return series().read(run, Findings.in(run));
    }

    /** Marks a moment from which "recent" can later be measured. */
    public void remember(Snapshot now) {
        recent.record(now);
    }

    private Report liveReport() {
        Snapshot now = snapshots.get();
        return Report.live(now, recent.window(now));
    }

    private synchronized Series series() {
        if (series == null) {
            series = new Series(mostRoutes);
        }
        return series;
    }
}
