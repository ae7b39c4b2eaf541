package dev.systally.tests.files;

import static dev.systally.tests.files.Stage.NO_TIMER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nothing is held that may not fit, and what is refused all the same is kept, and told before it is acknowledged. */
class FullDiskIT {
    private static final String FULL = "No space left on device";

    private Stage stage;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        stage = Stage.in(folder);
        Files.createDirectory(stage.file("small"));
    }

    @Test
    void onADiskThatFillsUpTheWriteThatDoesNotFitIsTheOneThatThrows() throws IOException {
        Finished run = onSmallDisk("writeUntilRefused").run().succeeded();

        assertThat(outcomes()).containsEntry("missing", "0");
        assertThat(run.metrics().count("systally_batch_writes_total")).isGreaterThan(10_000);
    }

    @Test
    void soItIsAtTheLimitOfAFilesSize() throws IOException {
        Finished run =
                program("writeUntilRefused").after("ulimit -f 4000").run().succeeded();

        assertThat(outcomes()).containsEntry("missing", "0");
        assertThat(run.metrics().count("systally_batch_writes_total")).isGreaterThan(10_000);
    }

    @Test
    void noReplyAcknowledgesRefusedBytesAndTheyArriveOnceThereIsRoom() throws IOException {
        Finished run = onSmallDisk("reply").run().succeeded();

        Properties outcomes = outcomes();
        assertThat(outcomes.getProperty("reply")).startsWith("An earlier write to");
        assertThat(outcomes.getProperty("other reply")).startsWith("An earlier write to");
        assertThat(outcomes)
                .containsEntry("write", "ok")
                .containsEntry("apology", "ok")
                .containsEntry("write while full", FULL)
                .containsEntry("sync while full", FULL)
                .containsEntry("write with room", "ok")
                .containsEntry("close", "ok")
                .containsEntry("whole", "true");
        assertThat(run.metrics().count("systally_batch_lost_bytes_total")).isZero();
        assertThat(stage.spool()).isEmptyDirectory();
    }

    @Test
    void aShutdownHookIsToldAndTheBytesStayInTheSpool() throws IOException {
        try (Running program = onSmallDisk("closeInAHook").start()) {
            program.awaitStderr("is not taking writes");
            stage.awaitPause(program);
            stage.board().resume();

            assertThat(program.awaitExit().metrics().count("systally_batch_lost_bytes_total"))
                    .isPositive();
        }
        assertThat(outcomes()).containsEntry("sync", FULL).containsEntry("close", FULL);
        try (Stream<Path> spools = Files.list(stage.spool())) {
            assertThat(spools.findFirst().orElseThrow())
                    .binaryContent()
                    .containsSequence(Lines.line(FullDisk.LINES - 1));
        }
    }

    @Test
    void aFailureOutlivesBatchOffAndHoldsUpADetach() throws IOException {
        try (Running program = onSmallDisk("wait").start()) {
            stage.awaitPause(program);
            Jvm.cli("attach", program.pid(), "batch=off").run();
            assertThat(Jvm.cli("detach", program.pid()).run().exitedWith(1).stderr())
                    .contains("refused");

            stage.step(program);
            assertThat(outcomes()).containsEntry("close", FULL);
            Jvm.cli("detach", program.pid()).run().succeeded();
        }
    }

    private Jvm onSmallDisk(String name) {
        return program(name).mount(stage.file("small"), "size=16m");
    }

    private Jvm program(String name) {
        return Jvm.main(FullDisk.class).args(stage.folder(), name).agent(NO_TIMER + ",spool.dir=" + stage.spool());
    }

    private Properties outcomes() throws IOException {
        Properties outcomes = new Properties();
        try (Reader in = Files.newBufferedReader(stage.file("outcomes"))) {
            outcomes.load(in);
        }
        return outcomes;
    }
}
