package dev.systally.tests.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** SIGKILL, and what recovery makes of it. */
class KillIT {
    private static final List<Jdk> JDKS = List.of(Jdk.JDK11, Jdk.JDK17, Jdk.JDK21, Jdk.JDK25);
    private static final int KILLED = 128 + 9;

    private static int kills;
    private static int killsWithBytesHeld;

    @TempDir
    Path folder;

    @AfterAll
    static void someKillAtARandomMomentFoundBytesHeld() {
        if (kills == seeds().count()) {
            assertThat(killsWithBytesHeld).isPositive();
        }
    }

    static IntStream seeds() {
        return IntStream.range(0, Project.longForm() ? 80 : 6);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyWriteThatReturnedIsThereOnceAndInOrder(int seed) throws Exception {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        Stage stage = Stage.in(folder);
        // With small buffers, most kills come in the middle of a flush.
        String size = random.nextBoolean() ? "64KiB" : "512B";
        Jvm victim = Jvm.main(Victim.class)
                .on(JDKS.get(seed % JDKS.size()))
                .agentExactly("port=off,batch=logs+files,batch.size=" + size + ",spool.dir=" + stage.spool())
                .stdout(Redirect.to(stage.file("stdout").toFile()))
                .args(folder);
        try (Running program = victim.start()) {
            program.await(
                    "every writer",
                    () -> IntStream.range(0, Victim.FILES.size())
                            .allMatch(writer -> stage.board().get(Board.FREE + writer) > 100));
            Thread.sleep(random.nextInt(30));
            program.kill();
        }

        if (seed % 3 == 0) {
            killRecovery(stage, random);
        }
        killsWithBytesHeld +=
                Jvm.cli("recover", stage.spool()).run().succeeded().stdout().contains("recovered ") ? 1 : 0;
        kills++;

        assertThat(stage.spool()).isEmptyDirectory();
        for (int writer = 0; writer < Victim.FILES.size(); writer++) {
            long returned = stage.board().get(Board.FREE + writer);
            assertThat(linesOf(writer, stage)).isBetween(returned, returned + 1);
        }
    }

    /** Recovery changes things with these calls alone, and strace kills it as it is about to make one. */
    private static void killRecovery(Stage stage, Random random) {
        String call = random.nextBoolean() ? "pwrite64" : "fdatasync";
        String inject = "inject=" + call + ":signal=KILL:when=" + (1 + random.nextInt(call.equals("pwrite64") ? 6 : 2));
        Finished recovery = Jvm.cli("recover", stage.spool())
                .under("strace", "-f", "-qq", "-o", "/dev/null", "-e", "trace=" + call, "-e", inject)
                .run();
        assertThat(recovery.exitCode()).as("%s", recovery).isIn(KILLED, 0);
    }

    /** Checks that they are whole and in order. Only a write that had not returned may be cut short. */
    private static long linesOf(int writer, Stage stage) throws IOException {
        String text = stage.read(Victim.FILES.get(writer));
        int count = 0;
        for (int at = 0, end; (end = text.indexOf('\n', at) + 1) > 0; at = end) {
            if (text.charAt(at) == '0' + writer && !text.startsWith(Victim.line(writer, count++), at)) {
                assertThat(text.substring(at, end)).isEqualTo(Victim.line(writer, count - 1));
            }
        }
        return count;
    }

    @Test
    void aLiveSpoolIsLeftAloneAndTheNextStartRecoversADeadOne() throws IOException {
        Stage stage = Stage.in(folder);
        try (Running program = stage.batching("return", Stage.NO_TIMER).start()) {
            stage.awaitPause(program);
            assertThat(Jvm.cli("recover", stage.spool()).run().succeeded().stdout())
                    .contains("1 spool that is in use");
            assertThat(stage.read("data")).hasSizeLessThan(100);
            assertThat(Files.getPosixFilePermissions(stage.spool()))
                    .isEqualTo(PosixFilePermissions.fromString("rwx------"));
            assertThat(Files.getPosixFilePermissions(onlyFileIn(stage.spool())))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
            program.kill();
        }
        Path damaged = Files.writeString(stage.spool().resolve("0-damaged.spool"), "not a spool");

        Finished next = Jvm.cli("--version")
                .agent("batch=logs,spool.dir=" + stage.spool())
                .run()
                .succeeded();

        assertThat(stage.read("data")).isEqualTo(Lines.text(Lives.LINES));
        assertThat(stage.read("stdout")).isEqualTo(Lines.text(Lives.LINES));
        assertThat(next.stderr())
                .contains("recovered ", "held for " + stage.file("data"), "refused the spool " + damaged);
        assertThat(onlyFileIn(stage.spool())).isEqualTo(damaged);
    }

    @Test
    void aLogThatGrowsBetweenKilledRecoveriesGetsEachLineOnce() throws IOException {
        Stage stage = Stage.in(folder);
        Path log = stage.file("stdout");
        kill(stage, stage.batching("return", "batch=logs,batch.delay=1h").stdout(Redirect.appendTo(log.toFile())));

        // Before the slot is marked, before the bytes are written, and before the slot is freed.
        for (String fatal : List.of("pwrite64", "write", "fdatasync")) {
            Files.writeString(log, "other\n", StandardOpenOption.APPEND);
            Path path = fatal.equals("pwrite64") ? onlyFileIn(stage.spool()) : log;
            Finished recovery = Jvm.cli("recover", stage.spool())
                    .under(
                            "strace",
                            "-f",
                            "-qq",
                            "-o",
                            "/dev/null",
                            "-P",
                            path,
                            "-e",
                            "inject=" + fatal + ":signal=KILL")
                    .run();
            assertThat(recovery.exitCode()).as("%s", recovery).isEqualTo(KILLED);
        }
        Files.writeString(log, "other\n", StandardOpenOption.APPEND);
        Jvm.cli("recover", stage.spool()).run().succeeded();

        assertThat(stage.read("stdout").replace("other\n", "")).isEqualTo(Lines.text(Lives.LINES));
        assertThat(stage.spool()).isEmptyDirectory();
    }

    /** The JVM itself writes to the log before any agent runs. With no append mode, the two starts share a position. */
    @ParameterizedTest
    @ValueSource(strings = {">>", ">"})
    void aRestartDeliversToItsLogBehindTheLineAboutToolOptions(String redirect) throws IOException {
        Stage stage = Stage.in(folder);
        String twice = "{ \"$@\"; \"${@:1:$#-1}\" restart; } " + redirect + " '" + stage.file("log") + "' 2>&1";
        try (Running shell = withToolOptions(crashing(), stage)
                .under("bash", "-c", twice, "bash")
                .start()) {
            shell.await("the first start", () -> Files.exists(stage.file("crashing")));
            assertThat(stage.read("log")).doesNotContain("line 100");
            shell.process().children().forEach(ProcessHandle::destroyForcibly);
            shell.awaitExit().succeeded();
        }

        assertThat(stage.read("log").replaceAll("(?m)^(?!line|restarted).*\n", ""))
                .isEqualTo(Lines.text(Lives.LINES) + "restarted\n");
    }

    @Test
    void aRestartPrintsWhatWasHeldForAPipeAndNoOtherJvmDoes() throws IOException {
        Stage stage = Stage.in(folder);
        String before = killOnAPipe(stage);

        Finished other = withToolOptions(Jvm.cli("--version"), stage).run().succeeded();
        Finished restart = withToolOptions(Jvm.main(Crashing.class).args(folder, "restart"), stage)
                .run()
                .succeeded();

        assertThat(other.stdout()).doesNotContain("line");
        assertThat(other.stderr()).contains("left the bytes for stdout");
        assertThat(before + restart.stdout()).isEqualTo(Lines.text(Lives.LINES) + "restarted\n");
        assertThat(stage.spool()).isEmptyDirectory();
    }

    @Test
    void theCommandPrintsThemWhenAskedAndKeepsThemWhenItCannot() throws IOException {
        Stage stage = Stage.in(folder);
        String before = killOnAPipe(stage);

        Finished refused = Jvm.cli("recover", "--print", stage.spool())
                .stdout(Redirect.to(new File("/dev/full")))
                .run();
        Finished printed = Jvm.cli("recover", "--print", stage.spool()).run().succeeded();

        assertThat(refused.exitCode()).isOne();
        assertThat(before + printed.stdout()).isEqualTo(Lines.text(Lives.LINES));
    }

    @Test
    void whatAFileTakesOfASlotLeavesTheSpoolAndTheRestStays() throws IOException {
        Stage stage = Stage.in(folder);
        // The limit holds for the spool too, so it has to lie beyond the slots that are used.
        String earlier = "earlier\n".repeat(127 * 1024 + 896);
        Path log = Files.writeString(stage.file("stdout"), earlier);
        kill(stage, stage.batching("return", "batch=logs,batch.delay=1h").stdout(Redirect.appendTo(log.toFile())));

        Finished limited =
                Jvm.cli("recover", stage.spool()).after("ulimit -f 1024").run();

        assertThat(limited.stderr()).contains("left the bytes for " + log, "File too large");
        assertThat(stage.read("stdout")).contains("line 100\n");
        assertThat(Files.readString(onlyFileIn(stage.spool()), ISO_8859_1))
                .contains("line 200\n")
                .doesNotContain("line 100\n");
        Jvm.cli("recover", stage.spool()).run().succeeded();
        assertThat(stage.read("stdout")).isEqualTo(earlier + Lines.text(Lives.LINES));
    }

    private Jvm crashing() {
        return Jvm.main(Crashing.class).args(folder, "crash");
    }

    private static Jvm withToolOptions(Jvm jvm, Stage stage) {
        String options = "=port=off,batch=logs,batch.delay=1h,spool.dir=" + stage.spool();
        return jvm.env("JAVA_TOOL_OPTIONS", "-javaagent:" + Project.agentJar() + options);
    }

    /** Returns what had come through the pipe. */
    private String killOnAPipe(Stage stage) throws IOException {
        try (Running program =
                withToolOptions(crashing(), stage).stdout(Redirect.PIPE).start()) {
            program.await("the lines", () -> Files.exists(stage.file("crashing")));
            InputStream out = program.process().getInputStream();
            String arrived = new String(out.readNBytes(out.available()), ISO_8859_1);
            assertThat(arrived).doesNotContain("line 100");
            program.kill();
            return arrived;
        }
    }

    private static void kill(Stage stage, Jvm jvm) {
        try (Running program = jvm.start()) {
            stage.awaitPause(program);
            program.kill();
        }
    }

    @Test
    void withNoRoomForASpoolBatchingStaysOffAndSaysWhy() throws IOException {
        Stage stage = Stage.in(folder);
        Jvm jvm = stage.batching("return", Stage.NO_TIMER)
                .mount(Files.createDirectory(stage.spool()), "size=64k,mode=700");
        try (Running program = jvm.start()) {
            stage.awaitPause(program);
            assertThat(stage.read("data")).isEqualTo(Lines.text(Lives.LINES));
            program.awaitStderr("batch=off");
            assertThat(program.stderr()).contains("no spool can be made", "No space left on device");
        }
    }

    private static Path onlyFileIn(Path spools) throws IOException {
        try (Stream<Path> files = Files.list(spools)) {
            List<Path> all = files.toList();
            assertThat(all).hasSize(1);
            return all.get(0);
        }
    }

    @Test
    void writesThatWentBackAndForthAreRecoveredAtTheirPlaces(@TempDir Path root) throws IOException {
        for (int run = 0; run < (Project.longForm() ? 25 : 2); run++) {
            Stage stage = Stage.in(root.resolve("run" + run));
            long enough = 1000 + 7777L * run;
            Jvm archiver = Jvm.main(Archiver.class).args(stage.folder());
            try (Running program = archiver.agentExactly("port=off,batch=files,spool.dir=" + stage.spool())
                    .start()) {
                program.await("some records", () -> stage.board().get(Board.FREE) > enough);
                program.kill();
            }
            assertThat(Jvm.cli("recover", stage.spool()).run().succeeded().stdout())
                    .doesNotContain(".recovered");

            ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(stage.file("data")));
            int counted = (int) file.getLong();
            assertThat(counted - stage.board().get(Board.FREE)).isBetween(0L, 1L);
            assertThat(StandardCharsets.US_ASCII.decode(file).toString())
                    .isIn(Lines.text(counted), Lines.text(counted + 1));
        }
    }
}
