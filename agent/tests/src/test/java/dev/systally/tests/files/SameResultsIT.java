package dev.systally.tests.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random operations, real loggers and real stores come to the same with batching as without. */
@LongForm
class SameResultsIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(classes = {RandomOperations.class, RandomAccess.class})
    void randomOperationsGiveTheSameResultsExceptionsAndBytes(Class<?> program) throws IOException {
        for (Jdk jdk : Project.longForm() ? Jdk.inThisForm() : List.of(Jdk.CURRENT)) {
            Path plain = Files.createTempDirectory(folder, "plain");
            seeded(program, plain).on(jdk).run().succeeded();
            List<String> expected = Files.readAllLines(plain.resolve("record"));
            assertThat(expected).anyMatch(line -> line.contains("Exception"));

            // In the second, the timers and a full buffer cut in everywhere.
            for (String options : List.of("batch.delay=1h", "batch.delay=1ms,batch.size=1KiB")) {
                Path batched = Files.createTempDirectory(folder, "batched");
                Finished run = seeded(program, batched)
                        .on(jdk)
                        .agent("batch=files+reads," + options)
                        .run()
                        .succeeded();
                assertThat(Files.readAllLines(batched.resolve("record"))).isEqualTo(expected);
                assertThat(run.agentLines()).hasSize(1);
                assertThat(run.metrics().count("systally_batch_writes_total")).isGreaterThan(2000);
                if (program == RandomAccess.class) {
                    assertThat(run.metrics().count("systally_batch_reads_total"))
                            .isGreaterThan(2000);
                }
            }
        }
    }

    private static Jvm seeded(Class<?> program, Path in) {
        return Jvm.main(program).args(in, Project.longForm() ? 120 : 30);
    }

    @Test
    void rotationLosesAndReordersNothing() throws IOException {
        Finished run =
                Jvm.main(Rotation.class).agent("batch=logs").args(folder).run().succeeded();

        String everyLine = Lines.text(Integer.parseInt(run.stdout().strip()));
        Metrics metrics = run.metrics();
        for (String log : List.of(
                "logback-size", "logback-time", "log4j-size", "log4j-time", "log4j-random-access", "jul-size")) {
            List<String> parts = partsOf(folder.resolve(log));
            assertThat(parts).as(log).hasSizeGreaterThan(1);
            assertThat(String.join("", parts).equals(everyLine)).as(log).isTrue();
            assertThat(metrics.select("systally_batch_writes_total", "mode", "logs"))
                    .as(log)
                    .anyMatch(held -> held.label("target").contains(log) && held.value() > 5000);
        }
    }

    /** By the number of their first line. */
    private static List<String> partsOf(Path log) throws IOException {
        List<String> parts = new ArrayList<>();
        try (Stream<Path> files = Files.list(log)) {
            for (Path file : files.toList()) {
                try (InputStream raw = Files.newInputStream(file);
                        InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
                    parts.add(new String(in.readAllBytes(), StandardCharsets.US_ASCII));
                }
            }
        }
        parts.removeIf(String::isEmpty);
        parts.sort(Comparator.comparingInt(part -> Integer.parseInt(part, "line ".length(), part.indexOf('\n'), 10)));
        return parts;
    }

    @Test
    void h2AndLuceneKeepEveryCommitThroughAKillWithNoRecovery() throws Exception {
        Board board = new Board(folder);
        try (Running program = Jvm.main(Stores.class)
                .agent("batch=all,batch.delay=1h")
                .args(folder)
                .start()) {
            program.await("a thousand commits", () -> board.get(Stores.LUCENE) >= 1000);
            // The agent prints its line once its port is open.
            program.agentUrl();
            assertThat(program.kill().agentLines()).singleElement().asString().contains("batch=all");
        }
        assertThat((long) Stores.inH2(folder)).isGreaterThanOrEqualTo(board.get(Stores.H2));
        assertThat((long) Stores.inLucene(folder)).isGreaterThanOrEqualTo(board.get(Stores.LUCENE));
    }
}
