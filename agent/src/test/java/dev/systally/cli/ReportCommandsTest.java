package dev.systally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.export.http.Endpoint;
import dev.systally.collector.export.http.Handler;
import dev.systally.collector.export.http.Pages;
import dev.systally.collector.export.http.Response;
import dev.systally.collector.model.Buckets;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.RouteStats;
import dev.systally.collector.model.Snapshot;
import dev.systally.collector.report.Format;
import dev.systally.collector.report.Report;
import dev.systally.collector.term.Kind;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportCommandsTest {
    private StringWriter out = new StringWriter();
    private StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @BeforeEach
    void saveFiles() throws IOException {
        String json = Format.JSON.render(Report.of(snapshot(0, 10, 600)));
        Files.writeString(folder.resolve("slow.json"), json);
        Files.writeString(folder.resolve("cut.json"), json.substring(0, json.length() / 2));
        Files.writeString(folder.resolve("fast.json"), Format.JSON.render(Report.of(snapshot(0, 10, 30))));
        Files.writeString(folder.resolve("idle.json"), Format.JSON.render(Report.of(snapshot(0, 0, 0))));
        Files.writeString(folder.resolve("bad.budget"), "/gallery stats=3");
    }

    @Test
    void aWrittenBudgetPassesUntilTheRouteGetsWorse() {
        assertThat(run("check @fast.json --write-budget @b")).isZero();
        assertThat(run("check @fast.json --budget @b")).isZero();
        assertThat(run("check @idle.json --budget @b")).isEqualTo(1);
        assertThat(run("check @slow.json --budget @b")).isEqualTo(1);
        assertThat(out.toString()).contains("OVER", "stat-storm");

        assertThat(run("check @slow.json --budget @b --write-budget")).isZero();
        assertThat(run("check @slow.json --budget @b")).isZero();
        assertThat(run("check @slow.json --write-budget")).isZero();
        assertThat(folder.resolve("b")).hasContent(out.toString());
    }

    @Test
    void aBudgetIsNeverWrittenOverAnotherKindOfFile() {
        assertThat(run("check @slow.json --write-budget @slow.json")).isEqualTo(2);
        assertThat(run("report @slow.json")).isZero();
    }

    @Test
    void aSavedReportCanBeComparedAndConverted() {
        assertThat(run("report @fast.json --baseline @slow.json")).isZero();
        assertThat(out.toString()).contains("stat 60 -> 3", "gone");
        assertThat(run("report @slow.json -o @page.html")).isZero();
        assertThat(folder.resolve("page.html")).content().startsWith("<!DOCTYPE html>");
    }

    @Test
    void forCoversOnlyItsWindow() throws IOException {
        assertThat(watch(snapshot(0, 10, 600), snapshot(0, 15, 610))).isZero();
        assertThat(out.toString()).contains("5 requests and 10 syscalls", "All is well.");
    }

    @Test
    void forNoticesARestart() throws IOException {
        assertThat(watch(snapshot(0, 10, 600), snapshot(5, 15, 610))).isEqualTo(1);
        assertThat(err.toString()).contains("started afresh");
    }

    @ParameterizedTest
    @CsvSource({
        "report @none.json, 2, No such file",
        "report @, 2, Is a directory",
        "report @cut.json, 2, cut short",
        "report @slow.json --baseline @cut.json, 2, cut.json: it is cut short",
        "report @slow.json --baseline @fast.json -o @a.json, 2, gives text or a page",
        "report @slow.json --for 1s, 2, watches a running JVM",
        "report @slow.json --for 30, 2, with its unit",
        "report @slow.json -o @none/a.txt, 1, cannot write",
        "report http://, 2, is not a URL",
        "check @slow.json, 2, give --budget FILE",
        "check @slow.json --budget @bad.budget, 2, line 1: 'stats' is neither",
        "check @slow.json --budget @slow.json, 2, looks like JSON",
        "check @idle.json --write-budget, 1, no route has had a request"
    })
    void aFailureNamesTheCause(String arguments, int status, String cause) {
        assertThat(run(arguments)).isEqualTo(status);
        assertThat(err.toString()).contains(cause).doesNotContain("Exception");
        assertThat(out.toString()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:17970, http://localhost:17970/report.json",
        "http://[::1]:17970/#findings, http://[::1]:17970/report.json",
        "HTTP://localhost:1/metrics, http://localhost:1/report.json",
        "https://localhost/shop/report, https://localhost/shop/report.json",
        "https://localhost/saved/a.json?b, https://localhost/saved/a.json?b"
    })
    void anyOfTheAgentsPagesLeadsToItsReport(String given, String json) {
        assertThat(ReportSource.jsonUrl(given)).hasToString(json);
    }

    private int watch(Snapshot first, Snapshot second) throws IOException {
        Pages pages = new Pages(List.of(first, second).iterator()::next, 200, 30_000);
        Handler handler = new Handler() {
            @Override
            public Response get(String path, String query) throws IOException {
                return pages.get(path, query);
            }

            @Override
            public void warn(String message) {
                err.append(message);
            }
        };
        try (Endpoint endpoint = Endpoint.open("127.0.0.1", 0, handler, Thread::new)) {
            return run("report " + endpoint.url() + " --for 1ms");
        }
    }

    private static Snapshot snapshot(long startMillis, long requests, long stats) {
        RouteId route = new RouteId("GET", "/gallery");
        return Snapshot.builder()
                .startMillis(startMillis)
                .endMillis(1000 + requests)
                .routes(List.of(new RouteStats(route, requests, stats, Buckets.REQUEST_SYSCALLS, false)))
                .flows(List.of(Flow.builder(route, "", Kind.FILE, "stat")
                        .calls(stats)
                        .repeats(stats)
                        .build()))
                .build();
    }

    /** An {@code @} stands for the test's folder. */
    private int run(String arguments) {
        out = new StringWriter();
        err = new StringWriter();
        return Main.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Stream.of(arguments.split(" "))
                        .map(word -> word.replace("@", folder + "/"))
                        .toArray(String[]::new));
    }
}
