package dev.systally.tests.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Program;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExitFilesIT {
    @TempDir
    Path folder;

    @Test
    void onSigtermBothFilesCoverTheApplicationsOwnShutdown() throws IOException {
        Jvm command = Jvm.main(Notes.class).args("note").agent("metrics.file=out/%p.prom,report=out/%p.JSON");
        try (Running notes = command.start()) {
            notes.awaitStdout("written");
            long pid = notes.pid();
            notes.stop().exitedWith(143);

            Path out = notes.folder().resolve("out");
            assertThat(out.toFile().list()).containsExactlyInAnyOrder(pid + ".prom", pid + ".JSON");
            assertThat(Metrics.read(out.resolve(pid + ".prom"))
                            .syscalls("route", "(background)", "syscall", "write", "kind", "file"))
                    .isEqualTo(20);
            assertThat(Files.readString(out.resolve(pid + ".JSON")))
                    .startsWith("{")
                    .contains("farewell");
        }
    }

    @Test
    void aFileIsReplacedAndNotWrittenOverAndKeepsItsModeAndOwner() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "old");
        Path reader = Files.createLink(folder.resolve("reader"), file);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("r--rw----"));
        if (Files.getAttribute(file, "unix:uid").equals(0)) {
            Files.setAttribute(file, "unix:uid", 4242);
            Files.setAttribute(file, "unix:gid", 4343);
        }

        Jvm.main(Notes.class).agent("metrics.file=" + file).run().succeeded();

        assertThat(reader).hasContent("old");
        assertThat(Files.readAttributes(file, "unix:uid,gid,mode"))
                .isEqualTo(Files.readAttributes(reader, "unix:uid,gid,mode"));
        assertThat(file).content().contains("systally_build_info");
    }

    @Test
    void aDestinationThatCannotBeWrittenIsToldAndCostsNothingElse() {
        Path pipe = folder.resolve("pipe");
        Program.of("mkfifo", pipe).run().succeeded();

        Finished run = Jvm.main(Notes.class)
                .agent("metrics.file=" + pipe + ",report=report.html")
                .run()
                .succeeded();

        assertThat(run.agentLines()).hasSize(2).last().asString().contains(pipe + "", "not a regular file");
        assertThat(Files.isRegularFile(pipe)).isFalse();
        assertThat(run.folder().resolve("report.html")).content().containsIgnoringCase("<!doctype html>");
    }
}
