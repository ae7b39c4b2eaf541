package dev.systally.tests.servers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;

/** What must hold for every client of the application {@code Asking}, while three routes use it at once. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ExchangesContract {
    private static final Map<String, Integer> EXCHANGES = Map.of("loop", 8, "five", 5, "chain", 10);
    private static final Map<String, String> ADVICE = Map.of(
            "socket",
            "a pipeline",
            "jedis",
            "pipelined()",
            "lettuce",
            "MGET",
            "redisson",
            "getBuckets",
            "vertx-redis",
            "MGET",
            "jdbc",
            "one query",
            "r2dbc",
            "one query",
            "vertx-pg",
            "one query",
            "vertx-pool",
            "one query",
            "kafka",
            "Do not wait");
    private static final int THREADS = 2;
    private static final int EACH = 10;

    private final List<AutoCloseable> started = new ArrayList<>();
    private Running jvm;
    private URI url;

    /** The application with the agent, and with the ports of the servers that it needs. */
    abstract Jvm command() throws IOException;

    <T extends AutoCloseable> T keep(T server) {
        started.add(0, server);
        return server;
    }

    @BeforeAll
    void start() throws IOException {
        jvm = keep(command().start());
        url = URI.create("http://127.0.0.1:" + jvm.awaitStdout("^ready (\\d+)").group(1));
    }

    @AfterAll
    void stop() throws Exception {
        for (AutoCloseable server : started) {
            server.close();
        }
    }

    @TestFactory
    Stream<DynamicTest> eachClient() {
        return jvm.stdout()
                .lines()
                .filter(line -> line.startsWith("client "))
                .map(line -> line.split(" "))
                .map(words ->
                        DynamicTest.dynamicTest(words[1], () -> check(words[1], "tcp:out:127.0.0.1:" + words[2])));
    }

    private void check(String client, String peer) throws Exception {
        // Opens the connections, whose logins are exchanges too.
        load(client, 2);
        EXCHANGES.keySet().forEach(kind -> awaitEnd("/" + client + "/" + kind, THREADS * 2));
        Metrics before = jvm.metrics();
        JsonNode reportBefore = report();

        load(client, EACH);

        Await.asserted(() -> {
            Metrics gained = jvm.metrics().minus(before);
            EXCHANGES.forEach((kind, each) -> {
                String route = "/" + client + "/" + kind;
                assertThat(gained.requests("route", route)).as(route).isEqualTo(THREADS * EACH);
                assertThat(gained.countBy("target", "systally_exchanges_total", "route", route))
                        .as(route)
                        .isEqualTo(Map.of(peer, (long) each * THREADS * EACH));
            });
        });
        JsonNode report = report();
        for (String direction : List.of("read", "write")) {
            long all = calls(report, peer, direction, "") - calls(reportBefore, peer, direction, "");
            long routed = calls(report, peer, direction, "/") - calls(reportBefore, peer, direction, "/");
            assertThat(routed).as("%ss of %d", direction, all).isPositive().isGreaterThanOrEqualTo(all * 95 / 100);
        }
        assertThat(findingsOn(report, client + "/five")).isEmpty();
        for (String kind : List.of("loop", "chain")) {
            assertThat(findingsOn(report, client + "/" + kind))
                    .as(kind)
                    .singleElement()
                    .satisfies(finding -> {
                        assertThat(finding.path("finding").asText()).isEqualTo("chatty-round-trips");
                        assertThat(finding.path("site").asText())
                                .matches("dev.systally.tests.servers.\\w+Clients?\\..*");
                        assertThat(finding.path("fix").asText())
                                .contains(ADVICE.getOrDefault(
                                        client.split("-")[0], ADVICE.getOrDefault(client, "bulk endpoint")));
                    });
        }
        if (jvm.stdout().contains("route /" + client + "/mended")) {
            checkTheFix(client, peer);
        }
        assertThat(items(report, "probes"))
                .noneMatch(probe -> probe.path("state").asText().equals("failed"));
    }

    private void checkTheFix(String client, String peer) throws IOException {
        String mended = "/" + client + "/mended";
        get(mended, 1);
        awaitEnd(mended, 1);
        Metrics before = jvm.metrics();
        get(mended, THREADS * EACH);

        Await.asserted(() -> assertThat(
                        jvm.metrics().minus(before).countBy("target", "systally_exchanges_total", "route", mended))
                .isEqualTo(Map.of(peer, (long) THREADS * EACH)));
        assertThat(findingsOn(report(), client + "/mended")).isEmpty();
    }

    /** For an application with {@code CommonClients}. */
    void checkThatAGuestIsNotBlamedForItsHostsLoop() throws IOException {
        CompletableFuture<Void> host = CompletableFuture.runAsync(() -> get("/relay/host", THREADS * EACH));
        get("/relay/guest", THREADS * EACH);
        host.join();

        awaitEnd("/relay/guest", THREADS * EACH);
        assertThat(jvm.metrics().count("systally_exchanges_total", "route", "/relay/guest"))
                .isEqualTo(5 * THREADS * EACH);
        assertThat(findingsOn(report(), "relay/guest")).isEmpty();
    }

    /** A request ends just after its client has the reply. */
    private void awaitEnd(String route, int requests) {
        Await.until(route + " to be counted", () -> jvm.metrics().requests("route", route) == requests);
    }

    private static List<JsonNode> findingsOn(JsonNode report, String route) {
        return items(report, "findings")
                .filter(finding -> finding.path("route").asText().equals("/" + route))
                .toList();
    }

    private void load(String client, int times) throws Exception {
        List<Callable<Void>> users = new ArrayList<>();
        for (int i = 0; i < THREADS; i++) {
            EXCHANGES
                    .keySet()
                    .forEach(kind -> users.add(() -> {
                        get("/" + client + "/" + kind, times);
                        return null;
                    }));
        }
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            for (Future<Void> user : threads.invokeAll(users)) {
                user.get();
            }
        } finally {
            threads.shutdown();
        }
    }

    private void get(String path, int times) {
        for (int i = 0; i < times; i++) {
            Http.get(url.resolve(path));
        }
    }

    private JsonNode report() throws IOException {
        return new ObjectMapper().readTree(Http.get(jvm.agentUrl().resolve("report.json")));
    }

    private static Stream<JsonNode> items(JsonNode report, String list) {
        return StreamSupport.stream(report.path(list).spliterator(), false);
    }

    private static long calls(JsonNode report, String peer, String direction, String routePrefix) {
        return items(report, "flows")
                .filter(flow -> flow.path("target").asText().equals(peer)
                        && flow.path("direction").asText().equals(direction)
                        && flow.path("route").asText().startsWith(routePrefix))
                .mapToLong(flow -> flow.path("calls").asLong())
                .sum();
    }
}
