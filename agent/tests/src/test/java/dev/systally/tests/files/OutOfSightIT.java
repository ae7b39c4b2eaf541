package dev.systally.tests.files;

import static dev.systally.tests.files.OutOfSight.LINES;
import static dev.systally.tests.files.Stage.NO_TIMER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.EachJdk;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What no hook can see is seen coming. */
class OutOfSightIT {
    private static final String ALL = Lines.text(LINES);

    private Stage stage;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        stage = Stage.in(folder);
    }

    @EachJdk
    void aLibraryEndsTheBatchingOfFiles(Jdk jdk) throws IOException {
        assertThat(writtenAfterLoading(program("libown.so").on(jdk).agent(NO_TIMER)))
                .isEqualTo(ALL);
    }

    /** An interpreter such as JRuby prints through libc, and its lines would overtake those of {@code System.out}. */
    @Test
    void andThatOfPrints() throws IOException {
        Redirect stdout = Redirect.to(stage.file("stdout").toFile());
        try (Running program =
                program("libown.so").agent(NO_TIMER).stdout(stdout).start()) {
            stage.step(program);
            assertThat(stage.read("stdout")).hasSizeLessThan(ALL.length());
            stage.step(program);
            assertThat(stage.read("stdout")).isEqualTo(ALL);
            stage.step(program);
            assertThat(stage.read("stdout")).isEqualTo(ALL + ALL);
        }
    }

    @Test
    void soDoesADowncall() throws IOException {
        assertThat(writtenAfterLoading(program("downcall").on(Jdk.JDK25).agent(NO_TIMER)))
                .isEqualTo(ALL);
    }

    @Test
    void aFileThatTheUserHasNamedStaysBatched() throws IOException {
        assertThat(writtenAfterLoading(program("libown.so").agent(NO_TIMER + ",batch.include=data+after")))
                .hasSizeLessThan(ALL.length());
    }

    @Test
    void aLibraryThatLeavesFilesAloneEndsNothing() throws IOException {
        assertThat(writtenAfterLoading(program("libzstd-jni-1.5.so").agent(NO_TIMER)))
                .hasSizeLessThan(ALL.length());
    }

    @Test
    void aLibraryFromBeforeAnAttachCountsToo() throws IOException {
        try (Running program = program("libown.so").start()) {
            stage.step(program);
            stage.step(program);
            Jvm.cli("attach", program.pid(), NO_TIMER + ",port=off").run().succeeded();
            stage.step(program);

            assertThat(stage.read("after")).isEqualTo(ALL);
        }
    }

    @Test
    void syncFlushesFromAMethodThatWasRunningAtTheAttach() throws IOException {
        try (Running program = program("loop").on(Jdk.JDK17).start()) {
            stage.awaitPause(program);
            Jvm.cli("attach", program.pid(), NO_TIMER + ",port=off").run().succeeded();
            stage.step(program);
            assertThat(stage.read("data")).hasSizeLessThan(ALL.length());
            stage.step(program);
            assertThat(stage.read("data")).isEqualTo(ALL);

            // The native is itself again.
            Jvm.cli("detach", program.pid()).run().succeeded();
            for (int step = 0; step < 3; step++) {
                stage.step(program);
            }
            assertThat(stage.read("data")).isEqualTo(ALL);
        }
    }

    /** Checks on the way that what was held before is flushed. */
    private String writtenAfterLoading(Jvm jvm) throws IOException {
        try (Running program = jvm.start()) {
            stage.step(program);
            assertThat(stage.read("data")).hasSizeLessThan(ALL.length());
            stage.step(program);
            assertThat(stage.read("data")).isEqualTo(ALL);
            stage.step(program);
            return stage.read("after");
        }
    }

    private Jvm program(String name) {
        return Jvm.main(OutOfSight.class).args(stage.folder(), name);
    }
}
