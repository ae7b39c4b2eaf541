package dev.systally.tests.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.EachJdk;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Program;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** However the agent is started, the application does what it does without it, and is still counted. */
@Execution(ExecutionMode.CONCURRENT)
class UnchangedApplicationIT {
    private static final Map<Jdk, Finished> GREETER_ALONE = new ConcurrentHashMap<>();

    @EachJdk
    void ordinaryStartSaysOneLineAndChangesNothingAround(Jdk jdk) {
        Finished run = visited(program(Surroundings.class, jdk).agent());

        assertUnchanged(run, program(Surroundings.class, jdk).run());
        assertThat(run.agentLines()).singleElement().asString().contains("http://127.0.0.1:");
    }

    @EachJdk
    void busyPortIsNamed(Jdk jdk) throws IOException {
        try (ServerSocket busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Running running =
                        greeter(jdk).agent("port=" + busy.getLocalPort()).start()) {
            running.awaitStderr("batch=off");
            Finished run = running.finish();

            assertUnchanged(run, greeterAlone(jdk));
            assertThat(run.agentLines())
                    .hasSize(2)
                    .satisfiesOnlyOnce(line -> assertThat(line).contains("port " + busy.getLocalPort(), "in use"));
        }
    }

    @EachJdk
    void eachMistakeGetsOneLine(Jdk jdk) {
        Finished run = greeter(jdk).agent("prot=9000,routes.max=many").run();

        assertUnchanged(run, greeterAlone(jdk));
        assertThat(run.agentLines())
                .hasSize(3)
                .satisfiesOnlyOnce(line -> assertThat(line).contains("prot"))
                .satisfiesOnlyOnce(line -> assertThat(line).contains("routes.max", "many"));
    }

    @EachJdk
    void agentGivenTwiceCountsOnce(Jdk jdk) {
        assertUnchanged(greeter(jdk).agent().agent().run(), greeterAlone(jdk));
    }

    @EachJdk
    void twoModulesAreEnough(Jdk jdk) {
        Finished run = visited(greeter(jdk)
                .flags("--limit-modules", "java.base,java.instrument")
                .agent());

        assertUnchanged(run, greeterAlone(jdk));
        assertThat(run.agentLines()).hasSize(1);
    }

    @EachJdk
    @LongForm
    void mainCanStillChooseItsLogManagerAfterAScrape(Jdk jdk) {
        Finished run = visited(program(LateChoices.class, jdk).agent());

        assertUnchanged(run, program(LateChoices.class, jdk).run());
        assertThat(run.stdout()).contains("logs: OwnLogs", "beans: own");
    }

    @EachJdk
    void applicationKeepsItsOwnByteBuddyAndMicrometer(Jdk jdk) {
        Finished run = visited(Jvm.main(OwnLibraries.class).on(jdk).agent());

        assertUnchanged(run, Jvm.main(OwnLibraries.class).on(jdk).run());
        assertThat(run.stdout()).contains("generated", "greetings(COUNTER)").doesNotContain("systally_");
        assertThat(run.metrics().text()).doesNotContain("greetings_total");
    }

    @EachJdk
    void temporaryFolderMayBeReadOnly(Jdk jdk, @TempDir Path temporary) {
        Finished run = visited(greeter(jdk)
                .mount(temporary, "ro")
                .property("java.io.tmpdir", temporary)
                .agent());

        assertUnchanged(run, greeterAlone(jdk));
        assertThat(run.agentLines()).hasSize(1);
    }

    @Test
    void jarWorksAloneUnderAnotherName(@TempDir Path elsewhere) throws IOException {
        Path copy = Files.copy(
                Project.agentJar(),
                Files.createDirectory(elsewhere.resolve("my agents+100%")).resolve("renamed.jar"));

        Finished run = visited(greeter(Jdk.CURRENT).flags("-javaagent:" + copy + "=port=0,metrics.file=metrics.prom"));

        assertUnchanged(run, greeterAlone(Jdk.CURRENT));
        assertThat(Jvm.jar(copy).args("--version").run().succeeded().stdout()).containsIgnoringCase("systally");
    }

    @Test
    void twoCopiesOfTheJarCountOnce(@TempDir Path elsewhere) throws IOException {
        Path copy = Files.copy(Project.agentJar(), elsewhere.resolve("copy.jar"));

        Finished run = greeter(Jdk.CURRENT)
                .agent()
                .flags("-javaagent:" + copy + "=port=0,metrics.file=metrics.prom")
                .run();

        assertUnchanged(run, greeterAlone(Jdk.CURRENT));
    }

    @Test
    void java8GetsOneLineAndRuns(@TempDir Path classes) {
        Path source = Path.of("src/main/java", Greeter.class.getName().replace('.', '/') + ".java")
                .toAbsolutePath();
        Program.of(Jdk.JDK8.tool("javac"), "-d", classes, source).run().succeeded();

        Finished run = greeter(Jdk.JDK8).classpath(List.of(classes)).agent().run();

        assertSameOutput(run, greeter(Jdk.JDK8).classpath(List.of(classes)).run());
        assertThat(run.agentLines()).singleElement().asString().contains("Java 11");
        assertThat(Jvm.cli("--help").on(Jdk.JDK8).run().exitedWith(1).stderr().lines())
                .singleElement()
                .asString()
                .contains("Java 11");
    }

    private static Jvm greeter(Jdk jdk) {
        return program(Greeter.class, jdk).args(3);
    }

    private static Finished greeterAlone(Jdk jdk) {
        return GREETER_ALONE.computeIfAbsent(jdk, on -> greeter(on).run());
    }

    private static Jvm program(Class<?> main, Jdk jdk) {
        return Jvm.main(main).on(jdk).classpath(List.of(Project.classes()));
    }

    /** Has the agent load all that it ever loads, then lets the program end while a silent client is still connected. */
    private static Finished visited(Jvm command) {
        try (Running jvm = command.start()) {
            jvm.awaitStdout("ready");
            URI agent = jvm.agentUrl();
            for (String page : List.of("metrics", "report", "report.json", "")) {
                Http.get(agent.resolve(page));
            }
            try (Socket silent = new Socket()) {
                silent.connect(new InetSocketAddress(agent.getHost(), agent.getPort()));
                return jvm.finish();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private static void assertUnchanged(Finished run, Finished withoutAgent) {
        assertSameOutput(run, withoutAgent);
        assertThat(run.metrics().syscalls("route", "(background)", "syscall", "write", "kind", "file"))
                .isEqualTo(Greeter.FILE_WRITES);
    }

    private static void assertSameOutput(Finished run, Finished withoutAgent) {
        assertThat(withoutAgent.stderr()).endsWith("goodbye\n");
        run.exitedWith(withoutAgent.exitCode());
        assertThat(run.stdout()).isEqualTo(withoutAgent.stdout());
        assertThat(run.stderr().replaceAll("(?m)^\\[systally].*\n", "")).isEqualTo(withoutAgent.stderr());
    }
}
