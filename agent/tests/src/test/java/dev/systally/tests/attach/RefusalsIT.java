package dev.systally.tests.attach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Outside;
import dev.systally.tests.fixture.Program;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each refusal is one line, and leaves the target as it was. */
class RefusalsIT {
    @Test
    void aPidThatNoProcessCanHave() {
        assertRefused(Jvm.cli("attach", 999_999_999), "there is no process 999999999");
    }

    @Test
    void aProcessThatIsNoJvmGetsNoSignal() {
        try (Running cat = Program.of("cat").start()) {
            assertRefused(Jvm.cli("attach", cat.pid()), "(cat) is not a JVM");
            cat.finish().succeeded();
        }
    }

    @Test
    void attachIsDisabled() {
        // Without its performance data the JDK cannot tell, and its signal would print a thread dump.
        try (Running journal = start("-XX:+DisableAttachMechanism", "-XX:-UsePerfData")) {
            assertRefused(Jvm.cli("attach", journal.pid()), "has attach disabled");
            assertThat(journal.finish().succeeded().stdout()).isEqualTo("ready\n");
        }
    }

    @Test
    void aKilledJvmsSocketDoesNotHideTheCause() throws IOException {
        try (Running journal = start("-XX:+DisableAttachMechanism", "-XX:-UsePerfData")) {
            Path stale = Path.of("/tmp/.java_pid" + journal.pid());
            Files.deleteIfExists(stale);
            Files.createFile(stale);
            try {
                assertRefused(Jvm.cli("attach", journal.pid()), "has attach disabled");
            } finally {
                Files.delete(stale);
            }
        }
    }

    @Test
    void loadingAgentsIsDisabled() {
        try (Running journal = start("-XX:-EnableDynamicAgentLoading")) {
            assertRefused(Jvm.cli("attach", journal.pid(), "port=0"), "-XX:+EnableDynamicAgentLoading");
        }
    }

    @Test
    void theJvmCannotWriteToTmp(@TempDir Path unused) {
        // The first mount brings the namespace. The second leaves in view a checkout that is under /tmp.
        try (Running journal = Jvm.main(Journal.class)
                .mount(unused, "ro")
                .after("mount --rbind /tmp /tmp && mount -o remount,bind,ro /tmp")
                .start()) {
            journal.awaitStdout("ready");
            assertRefused(Jvm.cli("attach", journal.pid(), "port=0"), "cannot write to its /tmp");
            assertThat(journal.stdout()).as("no thread dump").isEqualTo("ready\n");
        }
    }

    @Test
    void anotherUsersJvm(@TempDir Path folder) throws IOException {
        Outside.require(System.getProperty("user.name").equals("root"), "only root can act as another user");
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        Path jar = Files.copy(Project.agentJar(), folder.resolve("systally.jar"));
        try (Running journal = start()) {
            Program asNobody = Program.of(Jdk.CURRENT.tool("java"), "-jar", jar, "attach", journal.pid(), "port=0")
                    .directory(folder)
                    .under("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups");
            assertThat(asNobody.run().exitedWith(1).stderr()).hasLineCount(1).contains("belongs to another user, root");
        }
    }

    @Test
    void aJvmWithoutTheAgentIsListedButCannotBeDetachedFrom() {
        try (Running journal = start()) {
            assertThat(Jvm.cli("attach").run().succeeded().stdout())
                    .contains(journal.pid() + "  " + Journal.class.getName());
            assertRefused(Jvm.cli("detach", journal.pid()), "the agent is not running");
            assertThat(journal.finish().stderr()).isEmpty();
        }
    }

    @Test
    void aJvmThatIsTooOld() {
        // Any program for Java 8 that waits will do, and the JDK brings one.
        try (Running old = Program.of(Jdk.JDK8.tool("jrunscript"), "-e", "print('ready'); read()")
                .start()) {
            old.awaitStdout("ready");
            assertRefused(Jvm.cli("attach", old.pid(), "port=0"), "is Java 1.8, and the agent needs Java 11");
        }
    }

    @Test
    void theCommandRunsOnAJre() {
        assertRefused(Jvm.cli("attach").flags("--limit-modules", "java.se"), "no jdk.attach module");
    }

    private static Running start(String... flags) {
        Running journal = Jvm.main(Journal.class).flags(flags).start();
        journal.awaitStdout("ready");
        return journal;
    }

    private static void assertRefused(Jvm command, String reason) {
        Finished run = command.run().exitedWith(1);
        assertThat(run.stderr()).hasLineCount(1).startsWith("[systally] ").contains(reason);
        assertThat(run.stdout()).isEmpty();
    }
}
