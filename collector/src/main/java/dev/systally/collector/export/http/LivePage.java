package dev.systally.collector.export.http;

import dev.systally.collector.report.HtmlReport;
import dev.systally.collector.report.LiveRun;
import dev.systally.collector.report.PageData;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;

/** Answers the live page: first with the page itself, and then with new data. */
final class LivePage {
    static final String HTML = "text/html; charset=utf-8";

    private final LiveRun run;
    private final PagePace pace = new PagePace();

    LivePage(LiveRun run) {
        this.run = run;
    }

    synchronized Response page() {
        return Response.ok(HTML).append(HtmlReport.live(data(false, Set.of())));
    }

    /** The query is such as {@code window=run&route=GET+/export}, with each open route, or {@code *} for all. */
    synchronized Response data(String query) throws IOException {
        boolean wholeRun = false;
        Set<String> opened = new HashSet<>();
        try {
            for (String pair : query.split("&", -1)) {
                wholeRun |= pair.equals("window=run");
                if (pair.startsWith("route=")) {
                    opened.add(URLDecoder.decode(pair.substring("route=".length()), StandardCharsets.UTF_8));
                }
            }
        } catch (IllegalArgumentException e) {
            return Response.error("400 Bad Request", "The query has a % that starts no escape.");
        }
        long start = PagePace.threadNanos();
        Response json = Response.ok("application/json");
        try (Writer out = new OutputStreamWriter(json, StandardCharsets.UTF_8)) {
            data(wholeRun, opened).write(out);
        }
        pace.worked(PagePace.threadNanos() - start, System.nanoTime());
        return json;
    }

    private PageData data(boolean wholeRun, Set<String> opened) {
        long window = run.windowMillis();
        return PageData.live(
                run.report(),
                new PageData.Live(wholeRun, window, pace.waitMillis(window)),
                route -> opened.contains("*") || opened.contains(route.toString()));
    }
}
