package dev.systally.tests.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.EachJdk;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.Condition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointIT {
    private static final String AWKWARD = "a\"b\\c\nd é日本";

    @EachJdk
    void servesEveryPageWithTheSmallestRuntime(Jdk jdk) throws IOException {
        Jvm command = Jvm.main(Notes.class)
                .on(jdk)
                .flags("--limit-modules", "java.base,java.instrument")
                .agent();
        try (Running notes = command.args(AWKWARD).start()) {
            notes.awaitStdout("written");
            Metrics metrics = notes.metrics();

            assertThat(metrics.countBy("target", "systally_call_size_bytes_count", "direction", "write"))
                    .hasEntrySatisfying(new Condition<>(
                            one -> one.getKey().endsWith("/" + AWKWARD) && one.getValue() == 10, "ten writes"));
            Promtool.accepts(metrics, notes.folder());
            for (String page : List.of("", "report", "report.json")) {
                assertThat(Http.get(notes.agentUrl().resolve(page))).contains("(background)");
            }
            assertThat(notes.finish().succeeded().stderr()).hasLineCount(1);
        }
    }

    @Test
    void aScrapeStartsNeitherLoggingNorManagementAndIgnoresTheApplicationsPrometheusSettings() throws IOException {
        Jvm command = Jvm.main(Notes.class)
                .flags("-Xlog:class+load:file=classes")
                .property("io.prometheus.exporter.includeCreatedTimestamps", "true")
                .property("io.prometheus.unheard.of", "1")
                .agent();
        Finished plain = Jvm.main(Notes.class)
                .flags("-Xlog:class+load:file=classes")
                .agent()
                .run();
        Finished configured = command.run();

        for (Finished run : List.of(plain, configured)) {
            assertThat(run.stderr()).hasLineCount(1);
            assertThat(run.metrics().sum("systally_kernel_syscalls_total")).isPositive();
            assertThat(run.metrics().text()).doesNotContain("_created");
            assertThat(Files.readAllLines(run.folder().resolve("classes")))
                    .anyMatch(line -> line.contains("PrometheusMeterRegistry"))
                    .noneMatch(line -> line.matches(".*] (java\\.util\\.logging|javax?\\.(lang\\.)?management)\\..*"));
        }
    }

    @Test
    void slowSilentAndOversizedClientsAreCutOffWhileScrapesGoOn() throws IOException {
        List<Socket> stalled = new ArrayList<>();
        try (Running notes = Jvm.main(Notes.class).agent().start()) {
            notes.metrics();
            for (int i = 0; i < 20; i++) {
                stalled.add(connect(notes, ""));
            }
            Socket slow = connect(notes, "GET /metrics HTTP/1.1\r\nX-Slow: ");
            stalled.add(slow);
            try (Socket oversized = connect(notes, "GET /" + "x".repeat(100_000))) {
                assertThat(new String(oversized.getInputStream().readAllBytes(), UTF_8))
                        .startsWith("HTTP/1.1 431");
            }

            int[] scrapes = {0};
            Await.until("the slow client to be cut off", () -> {
                notes.metrics();
                scrapes[0]++;
                return !takesAByte(slow);
            });

            // A server that waited for its clients would have answered only after cutting them off.
            assertThat(scrapes[0]).isGreaterThan(3);
            for (Socket silent : stalled.subList(0, 20)) {
                assertThat(silent.getInputStream().read()).isEqualTo(-1);
            }
        } finally {
            for (Socket socket : stalled) {
                socket.close();
            }
        }
    }

    /** The JVM would give a thread that is still in a syscall 300 ms to come back. */
    @ParameterizedTest(name = "halt: {0}")
    @ValueSource(booleans = {false, true})
    void theEndpointIsNotLeftWaitingAtExit(boolean halt) {
        Jvm command = Jvm.main(Notes.class).property("halt", halt).agentExactly("port=0");
        try (Running notes = command.strace("/epoll_p?wait").start()) {
            Http.send("GET", notes.agentUrl().resolve("none"), "");
            notes.finish().succeeded();
            assertThat(notes.folder().resolve("strace"))
                    .content()
                    .contains("epoll_")
                    .doesNotContain("= ?");
        }
    }

    @Test
    void aConfigFileAsWindowsSavesItIsRead(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("systally.properties"),
                "\uFEFFPort = OFF \r\n\r\n  batch.size = 64kib\r\nreport = STDERR\r\n");
        Finished run =
                Jvm.main(Notes.class).agentExactly("config=" + file).run().succeeded();
        assertThat(run.agentLines().get(0)).contains("batch=off").doesNotContain("http:");
        assertThat(run.stderr()).contains("(background)").doesNotContain("not valid", "not an option");
    }

    private static Socket connect(Running jvm, String firstWords) throws IOException {
        Socket socket = new Socket(jvm.agentUrl().getHost(), jvm.agentUrl().getPort());
        socket.setSoTimeout(60_000);
        socket.getOutputStream().write(firstWords.getBytes(UTF_8));
        return socket;
    }

    private static boolean takesAByte(Socket socket) {
        try {
            socket.getOutputStream().write('x');
            return true;
        } catch (IOException cutOff) {
            return false;
        }
    }
}
