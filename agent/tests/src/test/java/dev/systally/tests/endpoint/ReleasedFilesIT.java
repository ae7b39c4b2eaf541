package dev.systally.tests.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Release 0.1.0 read these config files, and wrote this report and budget for {@link Club} under {@link #PATHS}. */
class ReleasedFilesIT {
    private static final Path STORED = Project.target().resolve("test-classes/release-0.1.0");
    private static final Path BUDGET = STORED.resolve("syscalls.budget");
    private static final List<String> PATHS =
            List.of("users/alice", "users/bob", "users/settings", "mail/ann", "session/abcdefghij", "orders", "status");

    @TempDir
    Path folder;

    @Test
    void itsReportKeepsEveryLine() throws IOException {
        Path saved = folder.resolve("saved.json");
        try (InputStream in = new GZIPInputStream(Files.newInputStream(STORED.resolve("report.json.gz")))) {
            Files.copy(in, saved);
        }

        Jvm.cli("report", saved, "-o", folder.resolve("again.json")).run().succeeded();

        assertThat(lines(folder.resolve("again.json"))).containsSubsequence(lines(saved));
    }

    @Test
    void itsBudgetStillPassesTheSameCodeAndFailsWorse() throws IOException {
        Finished run;
        String options = "config=" + STORED.resolve("latin-1.properties") + ",batch=off";
        try (Running club = Jvm.main(Club.class)
                .agentExactly(options)
                .args("data", "status")
                .start()) {
            URI url = URI.create(
                    "http://127.0.0.1:" + club.awaitStdout("^port (\\d+)").group(1) + "/");
            for (int i = 0; i < 20; i++) {
                PATHS.forEach(path -> Http.send("GET", url.resolve(path), ""));
            }
            run = club.stop();
        }
        Path report = run.folder().resolve("report.json");

        assertThat(run.agentLines()).hasSize(1);
        assertThat(report).content().contains("/mail/{address}").doesNotContain("\"/status\"");
        assertThat(Jvm.cli("check", report, "--budget", BUDGET)
                        .run()
                        .succeeded()
                        .stdout())
                .contains("routes=/users/alice+/users/bob", "Passed: 6 limits met");
        Path stricter = Files.writeString(
                folder.resolve("stricter"), Files.readString(BUDGET).replaceAll("(abcdefghij +)\\d+", "$112"));
        assertThat(Jvm.cli("check", report, "--budget", stricter)
                        .run()
                        .exitedWith(1)
                        .stdout())
                .containsPattern("GET /session/\\{id} .* OVER");
    }

    @Test
    void itsConfigFromWindowsHasNoMistake() {
        Finished run = Jvm.main(Notes.class)
                .agentExactly("config=" + STORED.resolve("utf-16.properties"))
                .run()
                .succeeded();

        assertThat(run.agentLines()).singleElement().asString().contains("batch=files");
        assertThat(run.folder().resolve("report.json")).exists();
    }

    /** A later release may add a field after what was the last. */
    private static List<String> lines(Path json) throws IOException {
        return Files.readAllLines(json).stream()
                .map(line -> line.replaceAll(",$", ""))
                .toList();
    }
}
