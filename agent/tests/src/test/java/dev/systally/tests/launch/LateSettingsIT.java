package dev.systally.tests.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.systally.tests.fixture.EachJdk;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The agent's start fixes no setting that main can still choose without it. */
@Execution(ExecutionMode.CONCURRENT)
class LateSettingsIT {
    /** What the JVM itself sets, and what it reads to load any agent's first class from a jar. */
    private static final String HARMLESS =
            "(java\\.(specification|vm)|os|sun\\.(java|jnu|arch))\\..*|user\\.dir|jdk\\.debug"
                    + "|java\\.(home|version|class\\.path|library\\.path)|sun\\.boot\\.library\\.path"
                    + "|jdk\\.(util\\.)?(jar|zip)\\..*|sun\\.misc\\.JarIndex\\..*|java\\.security\\.(auth\\.)?debug"
                    + "|sun\\.nio\\.fs\\.chdirAllowed|jdk\\.traceVirtualThreadLocals";

    /** The spool is a mapped file. The first of these is read again at the first use of the network. */
    private static final String FOR_THE_SPOOL = "java\\.net\\.preferIPv4Stack|java\\.io\\.tmpdir"
            + "|jdk\\.nio\\.maxCachedBufferSize|java\\.nio\\.file\\.spi\\.DefaultFileSystemProvider";

    private static Path noting;

    @BeforeAll
    static void makeTheFirstAgent(@TempDir Path folder) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", PropertyReads.class.getName());
        noting = folder.resolve("noting.jar");
        new JarOutputStream(Files.newOutputStream(noting), manifest).close();
    }

    @EachJdk
    void withDefaultSettings(Jdk jdk) {
        assumeTrue(Project.longForm() || jdk == Jdk.JDK21, "runs with -Dsystally.long=true");
        assertThat(readBeforeMain(jdk, "", 0)).allMatch(name -> name.matches(HARMLESS));
    }

    @EachJdk
    void withBatching(Jdk jdk) {
        assumeTrue(Project.longForm() || jdk == Jdk.JDK11 || jdk == Jdk.JDK25, "runs with -Dsystally.long=true");
        assertThat(readBeforeMain(jdk, "batch=all", 0))
                .allMatch(name -> name.matches(HARMLESS) || name.matches(FOR_THE_SPOOL));
    }

    @Test
    void mainMayTakeLongerThanTheEndpointUsuallyWaits() {
        assertThat(readBeforeMain(Jdk.CURRENT, "", 1500)).allMatch(name -> name.matches(HARMLESS));
    }

    @Test
    void theEndpointWaitsForSpareDescriptors() {
        try (Running jvm = Jvm.main(NoDescriptors.class)
                .classpath(List.of(Project.classes()))
                .after("ulimit -n 64")
                .agent()
                .start()) {
            jvm.awaitStdout("ready");
            assertThat(jvm.metrics().count("systally_syscall_errors_total", "error", "failed"))
                    .isPositive();
            assertThat(jvm.finish().succeeded().agentLines()).hasSize(1);
        }
    }

    /** Also checks that the settings took effect, and that the endpoint is then served. */
    private static List<String> readBeforeMain(Jdk jdk, String options, int pauseMillis) {
        try (Running jvm = Jvm.main(LateSettings.class)
                .on(jdk)
                .classpath(List.of(Project.classes()))
                .flags("-javaagent:" + noting)
                .agent(options)
                .args(pauseMillis)
                .start()) {
            jvm.awaitStdout("ready");
            assertThat(jvm.stdout()).endsWith("\n127.0.0.7\nIPv4 only\nready\n");
            assertThat(jvm.metrics().syscalls("syscall", "write", "kind", "file"))
                    .isPositive();
            assertThat(jvm.finish().succeeded().agentLines()).hasSize(1);
            List<String> read = List.of(jvm.awaitStdout("^read: +(.*)").group(1).split(" "));
            assertThat(read).contains("os.name");
            return read;
        }
    }
}
