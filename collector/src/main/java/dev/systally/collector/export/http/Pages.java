package dev.systally.collector.export.http;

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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Everything that can be asked of a running agent, and the little that must be remembered between questions. */
public final class Pages {
    private final Supplier<Snapshot> snapshots;
    private final RecentTraffic recent = new RecentTraffic();
    private int mostRoutes;
    private @Nullable Exposition exposition;

    public Pages(Supplier<Snapshot> snapshots, int mostRoutes) {
        this.snapshots = snapshots;
        this.mostRoutes = mostRoutes;
    }

    /** Takes a new {@code routes.max}. A lower one changes nothing, since no series is given up. */
    public void allow(int routes) {
        Exposition inUse;
        synchronized (this) {
            inUse = routes > mostRoutes ? exposition : null;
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
                Snapshot now = snapshots.get();
                exposition().write(now, recent.findings(now), metrics);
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
        exposition().write(run, Findings.in(run), out);
    }

    /** Marks a moment from which "recent" can later be measured. */
    public void remember(Snapshot now) {
        recent.record(now);
    }

    private Report liveReport() {
        Snapshot now = snapshots.get();
        return Report.live(now, recent.window(now));
    }

    private synchronized Exposition exposition() {
        if (exposition == null) {
            exposition = new Exposition(mostRoutes);
        }
        return exposition;
    }
}
