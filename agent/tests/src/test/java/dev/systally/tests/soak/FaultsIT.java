package dev.systally.tests.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The application survives each fault with its data whole, and the agent says what happened and goes on counting. */
@Execution(ExecutionMode.CONCURRENT)
class FaultsIT {
    private static final long LEDGER_BYTES = (long) Faults.RECORDS * Ledger.RECORD_BYTES;

    @Test
    void noRoomForTheSpoolLeavesBatchingOff(@TempDir Path disk) {
        Finished run = survives(
                meeting("nothing").mount(disk, "size=4k").agent("batch=files,spool.dir=" + disk.resolve("spool")));

        assertThat(run.agentLines()).anySatisfy(line -> assertThat(line).contains("spool", "No space left"));
        assertThat(run.metrics().count("systally_batch_writes_total")).isZero();
    }

    @Test
    void spoolKeepsWorkingWhenItsDiskFillsLater(@TempDir Path disk) {
        Finished run = survives(meeting("full-disk")
                .args(disk.resolve("filler"))
                .mount(disk, "size=24m")
                .agent("batch=files,spool.dir=" + disk.resolve("spool")));

        assertThat(run.stderr()).contains("refused: No space left");
        assertThat(afterTheFault(run.metrics().countBy("target", "systally_batch_writes_total")))
                .isPositive();
    }

    @Test
    void fullDiskUnderTheLogIsCounted(@TempDir Path disk) {
        Finished run = survives(meeting("full-disk")
                .args(disk.resolve("app.log"))
                .mount(disk, "size=256k")
                .agent());

        assertThat(run.stderr()).contains("refused: No space left");
        assertThat(run.metrics().count("systally_syscall_errors_total", "syscall", "write", "error", "failed"))
                .isEqualTo(1);
    }

    @Test
    void fullDiskUnderABatchedLogLosesNothing(@TempDir Path disk) {
        Finished run = survives(meeting("full-disk")
                .args(disk.resolve("app.log"))
                .mount(disk, "size=256k")
                .agent("batch=all"));

        assertThat(run.stderr()).containsPattern("refused: .*No space left");
        assertThat(run.metrics().count("systally_batch_lost_bytes_total")).isZero();
    }

    @ParameterizedTest(name = "batch={0}")
    @ValueSource(strings = {"off", "all"})
    void scrapeWaitsOutALackOfDescriptors(String batch) throws Exception {
        try (Running jvm = meeting("no-descriptors")
                .after("ulimit -n 100")
                .agent("batch=" + batch)
                .start()) {
            startTheFault(jvm);
            jvm.awaitStderr("refused: .*Too many open files");
            URI agent = jvm.agentUrl();
            // The first scrape of all, so the agent has most of its classes still to load.
            CompletableFuture<?> scrape =
                    CompletableFuture.runAsync(() -> Http.send("GET", agent.resolve("metrics"), ""));
            jvm.awaitStderr("^\\[systally].*Too many open files");

            jvm.send("");

            jvm.awaitStderr("survived");
            scrape.get();
            assertThat(jvm.metrics().count("systally_syscall_errors_total", "syscall", "open", "error", "failed"))
                    .isPositive();
            assertStillCounting(jvm.finish().succeeded());
        }
    }

    @ParameterizedTest(name = "batch={0}")
    @ValueSource(strings = {"off", "all"})
    void noHeapInsideAWriteLosesAndRepeatsNothing(String batch) {
        try (Running jvm =
                meeting("no-memory").flags("-Xmx32m").agent("batch=" + batch).start()) {
            startTheFault(jvm);
            jvm.awaitStderr("survived");

            Await.asserted(() -> assertThat(bytesAfterTheFault(jvm.metrics())).isEqualTo(LEDGER_BYTES));
            Finished run = jvm.finish().succeeded();
            assertStillCounting(run);
            assertThat(run.agentLines()).anySatisfy(line -> assertThat(line).contains("OutOfMemoryError"));
            // Batching may refuse a write that it cannot put in order. Counting never does.
            assertThat(run.stderr()).contains(batch.equals("off") ? "refused: 0 writes" : "refused: ");
        }
    }

    @ParameterizedTest(name = "batch={0}")
    @ValueSource(strings = {"off", "all"})
    void stackOverflowInsideAWriteLosesAndRepeatsNothing(String batch) {
        Finished run = survives(meeting("no-stack").agent("batch=" + batch));

        assertThat(run.agentLines()).anySatisfy(line -> assertThat(line).contains("StackOverflowError"));
    }

    @ParameterizedTest(name = "batch={0}")
    @ValueSource(strings = {"off", "all"})
    void closedStdoutStillReachesTheApplication(String batch) throws IOException {
        try (Running jvm = meeting("closed-stdout")
                .stdout(Redirect.PIPE)
                .agent("batch=" + batch)
                .start()) {
            try (InputStream stdout = jvm.process().getInputStream()) {
                assertThat(stdout.readNBytes(100_000)).asString(UTF_8).startsWith("line 0\nline 1\n");
            }
            Finished run = jvm.finish().succeeded();

            assertStillCounting(run);
            assertThat(run.metrics().count("systally_syscall_errors_total", "kind", "console", "error", "failed"))
                    .isPositive();
        }
    }

    private static Jvm meeting(String fault) {
        return Jvm.main(Faults.class).classpath(List.of(Project.classes())).args(fault);
    }

    /** Waits until the endpoint answers, with a request that makes it load no page, and tells the program to go on. */
    private static void startTheFault(Running jvm) {
        Http.send("POST", jvm.agentUrl(), "");
        jvm.send("");
    }

    private static Finished survives(Jvm command) {
        Finished run = command.run().succeeded();
        assertStillCounting(run);
        return run;
    }

    private static void assertStillCounting(Finished run) {
        assertThat(run.stderr().lines())
                .contains("survived")
                .allMatch(line -> line.matches("survived|refused: .*|\\[systally] .*"));
        assertThat(bytesAfterTheFault(run.metrics())).isEqualTo(LEDGER_BYTES);
    }

    private static long bytesAfterTheFault(Metrics metrics) {
        return afterTheFault(metrics.countBy("target", "systally_call_size_bytes_sum", "direction", "write"));
    }

    private static long afterTheFault(Map<String, Long> byTarget) {
        return byTarget.keySet().stream()
                .filter(target -> target.endsWith("/after"))
                .mapToLong(byTarget::get)
                .sum();
    }
}
