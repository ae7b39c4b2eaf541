package dev.systally.collector.report;

import static dev.systally.collector.Scene.lasting;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.Scene;
import dev.systally.collector.model.BatchTarget;
import dev.systally.collector.model.ProbeState;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ReportTest {
    private static final String HOSTILE = "/<script>alert('x')</script>\033[2J\u009b\u202e\n`\"{}";

    @Test
    void theTextShowsEveryPart() {
        assertThat(squeezed(text(Scene.everything())))
                .containsSubsequence(
                        "150 requests and 10,790 syscalls in 12 s",
                        "1. small-file-writes on POST /export",
                        "At " + Scene.LINE,
                        "Waste 199 syscalls and about 199 us per request; about 10 ms over 50 requests",
                        "Or batch=logs+files",
                        "POST /export 50 205 42 B 202 write, 1 close, 1 open, 1 read",
                        "GET /orders/{id} 100 2 145 B 1 read, 1 write",
                        "(background) 340 300 epoll_wait, 40 write",
                        "Class loading took 300 more syscalls",
                        "/data/export-*.csv file write 10,000 205 KiB 21 B",
                        "logback FILE 50 50 195 KiB 1",
                        "/var/log/app.log logs 1,508 50 40 delay, 2 full, 8 not held",
                        "Not batched: stdout: it is a terminal",
                        "The kernel counted 500 reads; Systally saw 450 (90%).",
                        "Probes unverified: io_uring (the kernel refused it).",
                        "totals of reads and writes alone");
    }

    @Test
    void theRoutesSayWhatTheyLeaveOut() {
        Scene scene = lasting(5)
                .route("/plain", 10)
                .served()
                .route("/spawn", 10)
                .calls("clone", "thread", 2)
                .calls("vfork", "process", 3);
        assertThat(text(scene).replaceAll("\\s+", " "))
                .contains("Not counted: futex")
                .contains(
                        "GET /spawn: Not counted: about 111 per request, to start and end 2 threads and 3 child processes.")
                .doesNotContain("GET /plain:", "native libraries");
        assertThat(text(scene.withNativeCode()).replaceAll("\\s+", " ")).contains("native libraries");
    }

    @Test
    void theTextFitsInAHundredColumns() {
        Scene scene = Scene.everything()
                .route("/api" + "/{segment}".repeat(7), 1_000_000_000)
                .served()
                .io("write", "/var" + "/folder".repeat(10), 50, 9)
                .calls("epoll_ctl", "", 12_345)
                .calls("getsockname", "", 12_345)
                .calls("io_uring_enter", "", 12_345);
        assertThat(text(scene).lines()).allMatch(line -> line.length() <= 100 && !line.endsWith(" "));
    }

    @ParameterizedTest
    @EnumSource(names = {"TEXT", "HTML"})
    void saysPlainlyWhenAllIsWellOrNothingHasCome(Format format) {
        assertThat(format.render(report(lasting(5).route("/", 10).served()))).contains("All is well.");
        assertThat(format.render(report(lasting(5).io("write", "stdout", 9, 80))))
                .contains("No traffic has come.");
    }

    @ParameterizedTest
    @EnumSource(names = {"TEXT", "HTML"})
    void aFailedProbeIsNeverAllIsWell(Format format) {
        Scene scene = lasting(5).route("/", 10).served().probe("jetty", ProbeState.FAILED, "onFillable is gone");
        assertThat(format.render(report(scene)))
                .contains("Probe jetty failed", "onFillable is gone")
                .doesNotContain("All is well");
    }

    @ParameterizedTest
    @EnumSource(names = {"TEXT", "HTML"})
    void lostBytesAreAWarning(Format format) {
        BatchTarget full = new BatchTarget("logs", "/app.log", 9, 2048, Map.of(), 2048, null);
        assertThat(format.render(report(lasting(5).batching("logs", full)))).contains("/app.log refused 2 KiB");
    }

    @ParameterizedTest
    @EnumSource
    void textFromTheApplicationStaysText(Format format) {
        Scene scene = lasting(5)
                .route(HOSTILE, HOSTILE, 100)
                .io("write", HOSTILE, 200, 9)
                .from(Scene.site(HOSTILE, HOSTILE, 1))
                .log("logback", HOSTILE, "stdout", 20, 90)
                .calls(HOSTILE, "", 1)
                .batching(HOSTILE, new BatchTarget(HOSTILE, HOSTILE, 1, 1, Map.of(HOSTILE, 1L), 1, HOSTILE))
                .probe(HOSTILE, ProbeState.FAILED, HOSTILE);
        String shown = format.render(report(scene));
        assertThat(shown).containsIgnoringCase("\\u001b[2J").doesNotContainPattern("[\\p{Cc}\\p{Cf}&&[^\n]]");
        if (format == Format.HTML) {
            assertThat(shown).doesNotContain("<script>");
            assertThat(shown.split("</script>")).hasSize(3);
        }
    }

    @ParameterizedTest
    @CsvSource({"script, <script type='module'>", "style, <style>"})
    void thePageAllowsItsOwnScriptAndStylesAndNothingElse(String element, String tag) throws NoSuchAlgorithmException {
        String page = Format.HTML.render(report(Scene.everything()));
        String text = page.substring(page.indexOf(tag) + tag.length(), page.lastIndexOf("</" + element + ">"));
        byte[] hash = MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
        assertThat(page)
                .contains(element + "-src 'sha256-" + Base64.getEncoder().encodeToString(hash) + "'")
                .contains("default-src 'none'")
                .doesNotContain("connect-src", "unsafe-", "url(");
    }

    @Test
    void aWindowHasItsOwnFindingsAndFigures() {
        Report start = report(export(10, 200));
        Report window = report(export(15, 200).route("/new", 7).served()).since(start);
        assertThat(window.findings()).isEmpty();
        assertThat(Format.TEXT.render(window)).contains("7 requests and 14 syscalls in 5 s");
    }

    @Test
    void aComparisonTellsFixedFromUntried() {
        Scene before = export(10, 200).route("/feed", 50).io("write", "tcp:in:80", 100, 9);
        Scene after = export(10, 2).route("/gallery", 50).again("stat", "", 60);
        assertThat(squeezed(Comparison.render(report(before), report(after))))
                .contains(
                        "GET /export 200 2 -99% write 200 -> 2",
                        "GET /feed 100 no traffic",
                        "GET /gallery no traffic 60",
                        "GET /export gone small-file-writes /out.csv",
                        "GET /feed no traffic small-socket-writes",
                        "GET /gallery new stat-storm");
    }

    @Test
    void theDestinationChoosesTheFormat() {
        assertThat(Format.of("stderr")).isEqualTo(Format.TEXT);
        assertThat(Format.of("a.json/R.HTML")).isEqualTo(Format.HTML);
        assertThat(Format.of("R.Json")).isEqualTo(Format.JSON);
    }

    private static Scene export(int seconds, int writes) {
        return lasting(seconds).route("/export", 50).io("write", "/out.csv", writes, 4000 / writes);
    }

    private static Report report(Scene scene) {
        return Report.of(scene.snapshot());
    }

    private static String text(Scene scene) {
        return Format.TEXT.render(report(scene));
    }

    private static String squeezed(String text) {
        return text.replaceAll(" +", " ");
    }
}
