package dev.systally.tests.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Outside;
import dev.systally.tests.fixture.Program;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunIT {
    private static final String FINDING = "small-file-writes on (background)";

    @Test
    void reportsEveryJvmAndLeavesTheCommandItsStreamsAndStatus(@TempDir Path temporary) throws IOException {
        Path awkward = Files.createDirectory(temporary.resolve("Ann's \"tools\""));
        Path jar = Files.copy(Project.agentJar(), awkward.resolve("systally.jar"));
        String script = "read line; echo $line; " + job("return") + "; " + job("halt") + "; exit 7";

        Finished run;
        try (Running running = Jvm.jar(jar)
                .property("java.io.tmpdir", awkward)
                .env("JAVA_TOOL_OPTIONS", "-Dgreeting=hello")
                .args("run", "--", "sh", "-c", script)
                .start()) {
            running.send("typed");
            run = running.finish().exitedWith(7);
        }

        assertThat(run.stdout()).isEqualTo("typed\nreturn hello\nhalt hello\n");
        List<String> parts = List.of(run.stderr().split("\n==== "));
        assertThat(parts.get(0).lines().filter(line -> !line.startsWith("Picked up")))
                .containsExactly("to stderr", "to stderr");
        assertThat(parts.subList(1, parts.size()))
                .hasSize(2)
                .allSatisfy(report -> assertThat(report)
                        .contains(Job.class.getName(), FINDING, "(Job.java:", "5,000")
                        .doesNotContain("[systally]"));
        assertThat(awkward.toFile().list()).containsExactly("systally.jar");
    }

    @Test
    void saysWhenThereIsNothingToReport() {
        assertThat(run("exit 3").run().exitedWith(3).stderr()).contains("started no JVM");
        assertThat(Jvm.cli("run", "--", "no-such-command").run().exitedWith(127).stderr())
                .contains("no such command");
    }

    @Test
    @LongForm
    void passesOnASignalAndStillReports() {
        try (Running running = run("exec " + job("wait")).start()) {
            running.awaitStdout("wait");

            assertThat(running.stop().exitedWith(143).stderr()).contains(FINDING);
        }
    }

    @Test
    @LongForm
    void controlCReachesTheCommandOnce(@TempDir Path folder) throws IOException {
        // After the first interrupt it runs a JVM, which leaves a second one time to arrive.
        Path script = Files.writeString(
                folder.resolve("count.sh"),
                "n=0; trap 'n=$((n + 1))' INT; echo ready; while [ $n = 0 ]; do sleep 0.1; done; " + job("return")
                        + "; exit $((40 + n))");
        String line = "exec " + Jdk.CURRENT.tool("java") + " -jar " + Project.agentJar() + " run -- sh " + script;

        // A test that was started in the background ignores INT, and so would its children.
        try (Running terminal = Program.of("script", "--quiet", "--return", "--command", line, "/dev/null")
                .under("env", "--default-signal=INT")
                .start()) {
            terminal.awaitStdout("ready");
            terminal.send("\u0003");

            assertThat(terminal.awaitExit().exitedWith(41).stdout()).contains(FINDING);
        }
    }

    @Test
    @LongForm
    void reportsAKilledJvmAndOneThatGoesOn() throws IOException {
        String script = job("wait") + " & killed=$!; " + job("wait") + " & echo $! >survivor; read line;"
                + " kill -9 $killed; wait $killed";
        try (Running running = run(script).start()) {
            running.await("two checkpoints", () -> {
                try (Stream<Path> files = Files.walk(running.folder().resolve("tmp"))) {
                    return files.filter(file -> file.toString().endsWith(".checkpoint"))
                                            .count()
                                    == 2
                            && running.stdout().lines().count() == 2;
                }
            });
            long pid = Long.parseLong(
                    Files.readString(running.folder().resolve("survivor")).strip());
            ProcessHandle survivor = ProcessHandle.of(pid).orElseThrow();
            try {
                String reports = running.finish().exitedWith(137).stderr();

                assertThat(reports.split("\n==== "))
                        .anySatisfy(one -> assertThat(one).contains("it was killed", "COVERAGE"))
                        .anySatisfy(one -> assertThat(one).contains("JVM " + pid, "still running", FINDING));
            } finally {
                survivor.destroyForcibly();
            }
        }
    }

    @Test
    @LongForm
    void savesOneFileForEachJvmAndKeepsAnAgentOfTheCommandsOwn(@TempDir Path classes) {
        Path source = Path.of("src/main/java/dev/systally/tests/run/Job.java").toAbsolutePath();
        Program.of(Jdk.JDK8.tool("javac"), "-d", classes, source).run().succeeded();
        String java8 = Jdk.JDK8.tool("java") + " -cp " + classes + " " + Job.class.getName() + " old";
        String flagged =
                job("return").replace(" -cp", " -javaagent:" + Project.agentJar() + "=port=0,report=own.txt -cp");

        Finished run = run(java8 + "; " + job("return") + "; " + flagged, "-o", "out/report.json")
                .run()
                .succeeded();

        assertThat(run.stdout()).isEqualTo("old null\nreturn null\nreturn null\n");
        assertThat(run.agentLines())
                .hasSize(4)
                .anyMatch(line -> line.contains(", batch=off"))
                .anyMatch(line -> line.matches(".*JVM \\d+, .*Job: needs Java 11.*"));
        assertThat(run.folder().resolve("own.txt")).content().contains(FINDING);
        assertThat(run.folder().resolve("out").toFile().listFiles())
                .hasSize(2)
                .allSatisfy(file -> assertThat(file).content().contains("small-file-writes"))
                .allMatch(file -> file.getName().matches("report-\\d+\\.json"));
    }

    private static Jvm run(String script, Object... options) {
        return Jvm.cli("run").args(options).args("--", Outside.program("sh"), "-c", script);
    }

    private static String job(String ending) {
        return Jdk.CURRENT.tool("java") + " -XX:TieredStopAtLevel=1 -cp " + Project.classes() + " "
                + Job.class.getName() + " " + ending;
    }
}
