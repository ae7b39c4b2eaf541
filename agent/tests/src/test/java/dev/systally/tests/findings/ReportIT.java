package dev.systally.tests.findings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The report of a plain program, in every place where it can be read. */
class ReportIT {
    private static final String HOSTILE = "<script>alert(x)<img src=x onerror=alert(x)>\033[2J.txt";

    @Test
    void theReportAtExitNamesTheLine() throws IOException {
        Finished run = Jvm.main(ManyLines.class)
                .agentExactly("port=off,report=stderr")
                .args("lines.txt")
                .run()
                .succeeded();
        assertThat(run.stdout()).isEmpty();
        assertThat(run.stderr())
                .containsSubsequence(
                        "1. small-file-writes",
                        "100,000 writes",
                        "ManyLines.main" + Report.lineOf("findings", "ManyLines", "out.write("),
                        "batch=files")
                .doesNotContain(" 2. ");
    }

    @Test
    void theOptionThatItNamesCuresItAndTheReportShowsHow() {
        Finished run = Jvm.main(ManyLines.class)
                .agentExactly("port=off,report=stderr,batch=files")
                .args("lines.txt")
                .run()
                .succeeded();
        assertThat(run.stderr())
                .containsPattern("lines.txt +files +100,000 +\\d{1,3} +\\d+ \\w+")
                .doesNotContain("small-file-writes");
    }

    @Test
    void aHostileFileNameStaysTextEverywhere() throws IOException {
        try (Running jvm = waitingAfterWritingTo(HOSTILE, "report=report.html")) {
            for (Object source : List.of(jvm.agentUrl(), jvm.pid())) {
                assertThat(Jvm.cli("report", source).run().succeeded().stdout())
                        .contains("small-file-writes", "<script>alert(x)", "\\u001b[2J")
                        .doesNotContain("\033");
            }
            assertThat(Http.get(jvm.agentUrl().resolve("report.json"))).doesNotContain("\033");
            assertThat(Files.readString(jvm.finish().succeeded().folder().resolve("report.html")))
                    .contains("small-file-writes")
                    .doesNotContain("<script>", "<img", "\033");
        }
    }

    @Test
    void aLiveFindingLosesItsTrafficButTheReportAtExitKeepsIt() {
        try (Running jvm = waitingAfterWritingTo("lines.txt", "window=3s," + Report.AT_EXIT)) {
            Await.until(
                    "the traffic to leave the window",
                    () -> jvm.metrics().sum("systally_finding_status", "state", "no_traffic") == 1);
            assertThat(jvm.metrics().sum("systally_finding_active")).isZero();
            assertThat(Report.of(jvm).clearedFindings()).hasSize(1);
            assertThat(Report.of(jvm.finish()).findings()).hasSize(1);
        }
    }

    @Test
    void aBadReportOrBudgetEndsWithStatusTwo(@TempDir Path folder) throws IOException {
        Path nested = Files.writeString(folder.resolve("nested.json"), "{\"routes\":" + "[".repeat(2_000_000));
        assertThat(Jvm.cli("report", nested).run().exitedWith(2).stderr())
                .hasLineCount(1)
                .contains("nested more than");
        assertThat(Jvm.cli("check", nested, "--budget", nested)
                        .run()
                        .exitedWith(2)
                        .stderr())
                .hasLineCount(1)
                .contains("larger than 1 MiB");
    }

    @Test
    void aReportTooLargeForTheHeapEndsWithOneLineAndStatusTwo(@TempDir Path folder) throws IOException {
        Path large =
                Files.writeString(folder.resolve("large.json"), "{\"flows\":[" + "{\"a\":1},".repeat(500_000) + "{}]}");
        assertThat(Jvm.cli("report", large).flags("-Xmx16m").run().exitedWith(2).stderr())
                .hasLineCount(1)
                .contains("too large", "-Xmx");
    }

    private static Running waitingAfterWritingTo(String file, String options) {
        Running jvm =
                Jvm.main(ManyLines.class).agent(options).args(file, "wait").start();
        jvm.awaitStdout("written");
        return jvm;
    }
}
