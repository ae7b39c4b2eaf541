package dev.systally.tests.otlp;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.systally.tests.fixture.EachJdk;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Metrics.Series;
import dev.systally.tests.fixture.Program;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OtlpIT {
    private static final String SECRET = "s3cret";
    private static final String CLASSES = "-Xlog:class+load:file=classes.txt";

    @EachJdk
    void theLastPushHasTheFiguresOfTheMetricsFile(Jdk jdk) throws IOException {
        for (int tries = 1; !lastPushAgrees(jdk); tries++) {
            assertThat(tries).as("runs whose last push had no answer").isLessThan(6);
        }
    }

    /** False if the machine was too busy for the second that an exit waits. */
    private boolean lastPushAgrees(Jdk jdk) throws IOException {
        try (Receiver receiver = new Receiver(HttpServer.create())) {
            long before = System.currentTimeMillis();
            Finished run = program()
                    .on(jdk)
                    .agent("otlp=http://me:" + SECRET + "@127.0.0.1:" + receiver.port())
                    .flags(CLASSES)
                    .env("OTEL_SERVICE_NAME", "orders")
                    .env("OTEL_RESOURCE_ATTRIBUTES", "team=a%20b")
                    .env("OTEL_EXPORTER_OTLP_COMPRESSION", jdk == Jdk.JDK11 ? "gzip" : "unheard-of")
                    .run()
                    .succeeded();
            if (run.stderr().contains("no answer came")) {
                return false;
            }

            assertThat(receiver.pushes).as("%s", run).hasSize(1);
            Receiver.Push push = receiver.last();
            assertThat(push.metrics().series()).containsExactlyInAnyOrderElementsOf(withoutEmptyLabels(run.metrics()));
            assertThat(push.metrics().syscalls("syscall", "write", "kind", "file"))
                    .isGreaterThanOrEqualTo(Particular.WRITES);
            assertThat(push.all().stream().flatMap(metric -> metric.getSum().getDataPointsList().stream()))
                    .allSatisfy(point -> assertThat(point.getStartTimeUnixNano())
                            .isBetween(before * 1_000_000, point.getTimeUnixNano() - 1));
            assertThat(push.path()).isEqualTo("/v1/metrics");
            assertThat(push.headers())
                    .containsEntry("Api-key", List.of(SECRET))
                    .containsEntry("Authorization", List.of("Basic bWU6czNjcmV0"));
            assertThat(push.resource())
                    .containsAllEntriesOf(Map.of("service.name", "orders", "team", "a b"))
                    .containsKey("service.instance.id");
            assertThat(run.stdout()).isEqualTo("ready\n");
            assertThat(run.stderr().lines()).isEqualTo(run.agentLines()).noneMatch(line -> line.contains(SECRET));
            assertThat(classes(run)).contains("OtlpMeterRegistry").doesNotContain("java.util.logging.LogManager");
            return true;
        }
    }

    @Test
    void withoutTheOptionsNothingIsSentOrLoaded() throws IOException {
        try (Receiver receiver = new Receiver(HttpServer.create())) {
            Finished run = program()
                    .agent()
                    .flags(CLASSES)
                    .env("OTEL_EXPORTER_OTLP_ENDPOINT", "http://127.0.0.1:" + receiver.port())
                    .run()
                    .succeeded();

            assertThat(receiver.pushes).isEmpty();
            assertThat(classes(run))
                    .contains("Exposition")
                    .doesNotContainPattern("(?i)otlp|systally\\S*micrometer|PushUrl");
        }
    }

    @LongForm
    @Test
    void aCollectorThatIsDeadOrNeverAnswersIsLeftBehind() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            assertThat(linesOfAPushTo(silent.getLocalPort())).last().asString().endsWith("no answer came in 1 s.");
        }
        assertThat(linesOfAPushTo(Http.freePort())).last().asString().contains("Connection refused");
    }

    private static List<String> linesOfAPushTo(int port) {
        Finished run = program()
                .flags("--limit-modules", "java.base,java.instrument")
                .agent("report=stderr,otlp=http://me:" + SECRET + "@127.0.0.1:" + port + "/" + SECRET)
                .env("OTEL_EXPORTER_OTLP_TIMEOUT", 900_000)
                .run()
                .succeeded();
        assertThat(run.stderr()).doesNotContain(SECRET);
        return run.agentLines();
    }

    @LongForm
    @Test
    void pushesOverTlsFromAnAttachToTheDetach(@TempDir Path folder) throws Exception {
        try (Receiver receiver = new Receiver(secureServer(folder));
                Running jvm = program()
                        .args("wait")
                        .env("OTEL_METRIC_EXPORT_INTERVAL", 200)
                        .env("OTEL_EXPORTER_OTLP_CERTIFICATE", folder.resolve("receiver.pem"))
                        .start()) {
            jvm.awaitStdout("ready");
            Jvm.cli("attach", jvm.pid(), "port=0,otlp=https://127.0.0.1:" + receiver.port())
                    .run();
            assertThat(jvm.awaitStderr("did not take the metrics: (?!no answer).*")
                            .group())
                    .contains("No subject alternative names matching");
            assertThat(receiver.pushes).isEmpty();

            receiver.status = 401;
            Jvm.cli("attach", jvm.pid(), "otlp=https://localhost:" + receiver.port() + "/in?key=" + SECRET)
                    .run();
            jvm.awaitStderr("status 401");
            receiver.status = 200;
            jvm.awaitStderr("takes the metrics again");
            assertThat(receiver.last().path()).isEqualTo("/in?key=" + SECRET);
            assertThat(jvm.metrics().values("route", "systally_syscalls_total", "syscall", "connect"))
                    .containsExactly("(agent)");
            for (String page : List.of("", "metrics", "report", "report.json")) {
                assertThat(Http.get(jvm.agentUrl().resolve(page))).doesNotContain(SECRET);
            }

            Jvm.cli("detach", jvm.pid()).run().succeeded();
            jvm.await(
                    "the agent's threads to end",
                    () -> !Program.of("bash", "-c", "cat /proc/" + jvm.pid() + "/task/*/comm")
                            .run()
                            .stdout()
                            .contains("systally"));
            Finished run = jvm.finish().succeeded();
            assertThat(run.stdout()).isEqualTo("ready\nthe default context is still mine\n");
            assertThat(run.stderr()).doesNotContain(SECRET).containsOnlyOnce("status 401");
        }
    }

    /** Its certificate is for localhost, and not for that name's address. */
    private static HttpsServer secureServer(Path folder) throws Exception {
        Path file = folder.resolve("receiver.p12");
        String password = "password";
        String line = "-genkeypair -alias a -keyalg EC -dname CN=a -ext san=dns:localhost -storepass " + password;
        Program.of(Jdk.CURRENT.tool("keytool"), (Object[]) (line + " -keystore receiver.p12").split(" "))
                .directory(folder)
                .run()
                .succeeded();
        KeyStore store = KeyStore.getInstance(file.toFile(), password.toCharArray());
        String certificate =
                Base64.getMimeEncoder().encodeToString(store.getCertificate("a").getEncoded());
        Files.writeString(
                folder.resolve("receiver.pem"),
                "-----BEGIN CERTIFICATE-----\n" + certificate + "\n-----END CERTIFICATE-----\n");
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, password.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        HttpsServer server = HttpsServer.create();
        server.setHttpsConfigurator(new HttpsConfigurator(context));
        return server;
    }

    private static Jvm program() {
        return Jvm.main(Particular.class).env("OTEL_EXPORTER_OTLP_HEADERS", "api-key=" + SECRET);
    }

    private static String classes(Finished run) throws IOException {
        return Files.readString(run.folder().resolve("classes.txt")).replaceAll(" source: .*|.*tests\\.otlp.*", "");
    }

    private static List<Series> withoutEmptyLabels(Metrics metrics) {
        return metrics.series().stream()
                .map(one -> {
                    Map<String, String> labels = new TreeMap<>(one.labels());
                    labels.values().removeIf(String::isEmpty);
                    return new Series(one.name(), labels, one.value());
                })
                .toList();
    }
}
