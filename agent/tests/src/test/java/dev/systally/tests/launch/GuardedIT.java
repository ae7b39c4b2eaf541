package dev.systally.tests.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Under a SecurityManager whose policy grants the agent nothing, all works and no permission is refused. */
@Execution(ExecutionMode.CONCURRENT)
class GuardedIT {
    private static final int REQUESTS = 20;
    private static final String POLICY = """
            grant codeBase "%s" {
                permission java.io.FilePermission "rows.csv", "write";
                permission java.io.FilePermission "rows.log", "read,write";
                permission java.io.FilePermission "rows.log.lck", "read,write,delete";
                permission java.net.SocketPermission "127.0.0.1:0-", "listen,accept";
                permission java.util.logging.LoggingPermission "control";
                permission java.lang.RuntimePermission "modifyThread";
                permission java.util.PropertyPermission "java.util.concurrent.*", "read";
            };
            """;

    @ParameterizedTest(name = "{0}: the manager from {1}, the agent from {2}, batch={3}")
    @CsvSource({
        "JDK11, flag, flag, all, true",
        "JDK17, main, flag, off, true",
        "JDK17, main, attach, all, false",
        "JDK21, flag, flag, off, false",
        "JDK21, main, flag, all, false"
    })
    void countsBatchesAndReports(
            Jdk jdk, String manager, String agent, String batch, boolean always, @TempDir Path folder)
            throws IOException {
        assumeTrue(always || Project.longForm(), "runs with -Dsystally.long=true");
        Path policy = Files.writeString(
                folder.resolve("policy"), POLICY.formatted(Project.classes().toUri()));
        Path metricsFile = folder.resolve("metrics.prom");
        Path report = folder.resolve("report.txt");
        String options = "port=0,batch=" + batch + ",metrics.file=" + metricsFile + ",report=" + report;
        Jvm command = Jvm.main(Guarded.class)
                .on(jdk)
                .classpath(List.of(Project.classes()))
                .property("java.security.manager", manager.equals("flag") ? "" : "allow")
                .property("java.security.policy", policy)
                .property("java.security.debug", "access");
        try (Running jvm = (agent.equals("flag") ? command.agent(options) : command).start()) {
            URI rows = URI.create("http://127.0.0.1:"
                    + jvm.awaitStdout("guarded on port (\\d+)").group(1) + "/rows");
            if (agent.equals("attach")) {
                Jvm.cli("attach", jvm.pid(), options).run().succeeded();
            }
            for (int i = 0; i < REQUESTS; i++) {
                assertThat(Http.send("GET", rows, "").statusCode()).isEqualTo(204);
            }
            assertThat(jvm.metrics().count("systally_log_events_total")).isEqualTo(REQUESTS);
            Finished run = jvm.finish().succeeded();

            assertThat(run.agentLines()).singleElement().asString().contains("batch=" + batch);
            // The launcher asks whether it is trusted, and the application whether it is guarded.
            assertThat(run.stderr().lines().filter(line -> line.contains("access denied")))
                    .anyMatch(line -> line.contains("/proc/self/io"))
                    .allMatch(line -> line.contains("AllPermission") || line.contains("/proc/self/io"));
            assertThat(run.folder().resolve("rows.csv")).hasSize((long) REQUESTS * Guarded.ROWS * Guarded.ROW_BYTES);
        }
        Metrics metrics = Metrics.read(metricsFile);
        long writes = metrics.syscalls("route", "/rows", "syscall", "write", "kind", "file");
        assertThat(metrics.requests("route", "/rows")).isEqualTo(REQUESTS);
        assertThat(metrics.count("systally_hook_faults_total")).isZero();
        if (batch.equals("off")) {
            assertThat(writes).isEqualTo(REQUESTS * Guarded.ROWS);
            assertThat(report).content().contains("small-file-writes", "Guarded.rows(Guarded.java");
        } else {
            assertThat(writes).isBetween(1L, REQUESTS * Guarded.ROWS / 4L);
        }
    }
}
