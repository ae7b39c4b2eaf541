package dev.systally.tests.files;

import static dev.systally.tests.files.Lives.LINES;
import static dev.systally.tests.files.Stage.NO_TIMER;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Program;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import dev.systally.tests.fixture.Strace;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Exits, pipes, failures, the timer and attaching. */
class LifeIT {
    private Stage stage;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        stage = Stage.in(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"return", "exit", "halt", "signal"})
    void everyEndButAKillFlushesAndLeavesNoSpool(String how) throws IOException {
        try (Running program = stage.batching(how, NO_TIMER).start()) {
            stage.awaitPause(program);
            assertThat(stage.read("data")).hasSizeLessThan(100);
            assertThat(stage.read("stdout")).hasSizeLessThan(100);
            if (how.equals("signal")) {
                program.stop();
            } else {
                stage.board().resume();
                program.awaitExit().succeeded();
            }
        }
        assertThat(stage.read("data")).isEqualTo(Lines.text(LINES));
        assertThat(stage.read("stdout")).isEqualTo(Lines.text(LINES));
        assertThat(stage.spool()).isEmptyDirectory();
    }

    @Test
    void shutdownHooksWriteThrough() throws IOException {
        try (Running program =
                stage.plain("hook").agent(NO_TIMER + ",spool.dir=off").start()) {
            stage.awaitPause(program);
            Await.asserted(() -> assertThat(stage.read("data")).isEqualTo(Lines.text(LINES)));
            stage.step(program);
            assertThat(stage.read("data")).isEqualTo(Lines.text(2 * LINES));
            stage.board().resume();
            assertThat(program.awaitExit().metrics().count("systally_batch_writes_total"))
                    .isPositive();
        }
    }

    @Test
    void stdoutStderrAndAChildKeepTheirOrderInOneFile() throws IOException {
        Finished run = stage.batching("interleave", NO_TIMER + ",port=off")
                .mergeStderr()
                .run()
                .succeeded();

        assertThat(withoutStartLine(stage.read("stdout"))).isEqualTo(Lines.text(5001));
        assertThat(run.metrics().values("target", "systally_batch_writes_total"))
                .contains("stdout", "stderr");
    }

    @Test
    void aPipeGetsWholeWritesInOrderAndAtMostPipeBufAtOnce() throws IOException {
        Jvm jvm = stage.batching("interleave", NO_TIMER + ",port=off")
                .stdout(Redirect.PIPE)
                .mergeStderr();
        try (Running program = jvm.strace("write").start()) {
            String output = new String(program.process().getInputStream().readAllBytes(), US_ASCII);
            assertThat(withoutStartLine(output)).isEqualTo(Lines.text(5001));

            Strace strace = program.awaitExit().succeeded().strace();
            List<Strace.Call> writes = strace.where(call -> call.descriptor() == 1 || call.descriptor() == 2)
                    .calls();
            assertThat(writes).hasSizeBetween(12, 99);
            int end = 0;
            for (Strace.Call write : writes) {
                end += (int) write.result();
                assertThat(write.result()).isLessThanOrEqualTo(4096);
                assertThat(output.charAt(end - 1)).isEqualTo('\n');
            }
        }
    }

    @Test
    void aReplyIsOutWheneverStdinIsBeingRead() throws IOException {
        try (Running program =
                stage.batching("prompt", NO_TIMER).stdout(Redirect.PIPE).start()) {
            InputStream stdout = program.process().getInputStream();
            stage.awaitPause(program);
            assertThat(stdout.available()).isLessThan(100);
            stage.board().resume();
            program.await(
                    "the prompt", () -> stdout.available() == Lines.text(LINES).length());

            program.send("input");
            stage.awaitPause(program);
            program.await("a thread that reads", () -> isBlockedIn(program, "pipe_read"));
            stage.step(program);
            assertThat(stdout.available()).isEqualTo(Lines.text(2 * LINES).length());
        }
    }

    @Test
    void aStalledStdoutHoldsUpNothingElseAndHasAllThatWasPrinted() throws IOException {
        try (Running program = stage.batching("stall", "batch=logs+files")
                .stdout(Redirect.PIPE)
                .start()) {
            program.await("a full pipe", () -> isBlockedIn(program, "pipe_write"));
            program.send("input");
            stage.step(program);
            Await.asserted(() -> assertThat(stage.read("data")).isEqualTo(Lines.text(LINES)));
            stage.board().resume();
            program.awaitExit().succeeded();
            String arrived = new String(program.process().getInputStream().readAllBytes(), US_ASCII);
            assertThat(arrived).isEqualTo(Lines.text((int) stage.board().get(Board.FREE)));
            assertThat(stage.spool()).isEmptyDirectory();
        }
    }

    @Test
    void anExitWaitsForAPipeThatAnotherProcessHasFilled() throws Exception {
        try (Running program =
                stage.batching("lateReader", NO_TIMER).stdout(Redirect.PIPE).start()) {
            stage.awaitPause(program);
            try (Running neighbour = Program.of("head", "-c", "1M", "/dev/zero")
                    .stdout(Redirect.appendTo(new File("/proc/" + program.pid() + "/fd/1")))
                    .start()) {
                neighbour.await("a full pipe", () -> isBlockedIn(neighbour, "pipe_write"));
                stage.board().resume();
                program.await("the flush at exit", () -> isBlockedIn(program, "pipe_write"));
                // Longer than any patience that the agent has for a barrier.
                assertThat(program.process().waitFor(Project.longForm() ? 25 : 2, TimeUnit.SECONDS))
                        .isFalse();
            }
            String arrived = new String(program.process().getInputStream().readAllBytes(), US_ASCII);
            assertThat(arrived.replace("\0", "")).isEqualTo(Lines.text(LINES));
            program.awaitExit().succeeded();
        }
    }

    @Test
    void bytesWhoseReaderHasGoneAreKeptButNotPrintedByTheNextRun() throws IOException {
        Jvm jvm = stage.batching("lateReader", NO_TIMER);
        try (Running program = jvm.stdout(Redirect.PIPE).start()) {
            stage.awaitPause(program);
            program.process().getInputStream().close();
            stage.board().resume();
            Finished run = program.awaitExit().succeeded();
            assertThat(run.stderr()).contains("bytes for stdout could not be written: Broken pipe");
            assertThat(run.metrics().count("systally_batch_lost_bytes_total")).isPositive();
        }
        try (Running again = stage.batching("lateReader", NO_TIMER).start()) {
            stage.awaitPause(again);
            stage.board().resume();
            assertThat(again.awaitExit().stderr()).contains("because its reader had gone");
        }
        assertThat(stage.read("stdout")).isEqualTo(Lines.text(LINES));
        assertThat(spooled())
                .endsWith(Lines.text(LINES).substring(Lines.text(LINES - 9).length()));
    }

    @Test
    void deliveredBytesLeaveTheSpool() throws IOException {
        try (Running program = stage.batching("bursts", NO_TIMER).start()) {
            stage.step(program);
            assertThat(spooled())
                    .contains(Lines.text(LINES).substring(Lines.text(LINES - 9).length()));
        }
        stage = Stage.in(stage.file("other"));
        try (Running program = stage.batching("bursts", "batch=logs+files").start()) {
            stage.step(program);
            Await.asserted(() -> assertThat(spooled()).doesNotContain("line "));
            assertThat(program.metrics().count("systally_batch_writes_total")).isPositive();
        }
    }

    private String spooled() throws IOException {
        try (Stream<Path> spools = Files.list(stage.spool())) {
            return new String(Files.readAllBytes(spools.findFirst().orElseThrow()), US_ASCII).replace("\0", "");
        }
    }

    @Test
    void writesAndBarriersWorkWithTheHeapFull() throws IOException {
        stage.batching("heap", NO_TIMER).flags("-Xmx16m").run().succeeded();

        assertThat(stage.read("stdout")).isEqualTo((LINES + 1) + "\n");
        assertThat(stage.read("data")).isEqualTo("a line\n".repeat(LINES + 5));
        assertThat(stage.read("unused")).isEqualTo("a line\n");
    }

    @Test
    void idleLinesAppearAndThenTheTimerSleeps() throws Exception {
        try (Running program =
                stage.batching("bursts", "batch=logs+files,batch.delay=20ms").start()) {
            stage.step(program);
            for (String name : List.of("log", "data", "stdout")) {
                Await.asserted(() -> assertThat(stage.read(name)).isEqualTo(Lines.text(LINES)));
            }
            assertThat(program.metrics().count("systally_batch_flushes_total", "reason", "timer"))
                    .isPositive();
            assertThat(program.metrics().syscalls("route", "(background)", "kind", "log"))
                    .isPositive();

            // A timer that kept ticking would be switched in some twenty times meanwhile.
            Await.asserted(() -> {
                List<String> before = ofThreads(program, "systally-flush", "schedstat");
                Thread.sleep(400);
                assertThat(ofThreads(program, "systally-flush", "schedstat"))
                        .isNotEmpty()
                        .isEqualTo(before);
            });
        }
    }

    @Test
    void attachBatchesLogsThatWereAlreadyOpenAndOffDeliversThem() throws IOException {
        try (Running program = stage.plain("bursts").start()) {
            stage.step(program);
            String on = NO_TIMER + ",port=off,spool.dir=" + stage.spool();
            Jvm.cli("attach", program.pid(), on).run().succeeded();
            stage.step(program);
            assertThat(stage.read("log")).hasSizeLessThan(Lines.text(2 * LINES).length());
            assertThat(stage.read("stdout"))
                    .hasSizeLessThan(Lines.text(2 * LINES).length());
            assertThat(stage.read("data")).as("of unknown origin").isEqualTo(Lines.text(2 * LINES));

            Jvm.cli("attach", program.pid(), "batch=off").run().succeeded();
            assertThat(stage.read("log")).isEqualTo(Lines.text(2 * LINES));
            assertThat(stage.spool()).isEmptyDirectory();
            stage.step(program);
            assertThat(stage.read("stdout")).isEqualTo(Lines.text(3 * LINES));

            Jvm.cli("attach", program.pid(), on).run().succeeded();
            stage.step(program);
            assertThat(stage.read("log")).hasSizeLessThan(Lines.text(4 * LINES).length());
            Jvm.cli("detach", program.pid()).run().succeeded();
            assertThat(stage.read("log")).isEqualTo(Lines.text(4 * LINES));
            Await.asserted(() ->
                    assertThat(ofThreads(program, "systally-flush", "comm")).isEmpty());
        }
    }

    private static String withoutStartLine(String output) {
        return output.substring(output.indexOf('\n') + 1);
    }

    private static boolean isBlockedIn(Running program, String kernelFunction) throws IOException {
        return ofThreads(program, "", "wchan").stream().anyMatch(name -> name.contains(kernelFunction));
    }

    /** One file of /proc for each thread whose name starts so. */
    private static List<String> ofThreads(Running program, String name, String file) throws IOException {
        List<String> found = new ArrayList<>();
        try (Stream<Path> threads = Files.list(Path.of("/proc/" + program.pid() + "/task"))) {
            for (Path thread : threads.toList()) {
                try {
                    if (Files.readString(thread.resolve("comm")).startsWith(name)) {
                        found.add(Files.readString(thread.resolve(file)));
                    }
                } catch (NoSuchFileException ended) {
                    // It is no longer one of them.
                }
            }
        }
        return found;
    }
}
