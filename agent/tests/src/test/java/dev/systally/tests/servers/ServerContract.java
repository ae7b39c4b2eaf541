package dev.systally.tests.servers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.servers.Client.Reply;
import dev.systally.tests.servers.KernelTotals.Scenario;
import java.io.EOFException;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What every server must pass, first without batching and then, in the same JVM, with all of it. */
@ParameterizedClass(name = "batch={0}")
@ValueSource(strings = {"off", "all"})
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class ServerContract {
    /** What a server may have no support for. */
    enum Feature {
        WEBSOCKET,
        /** In clear text, by upgrade. */
        HTTP2
    }

    static final String ROUTES = "routes=/orders/{name}+/notes/{name}+/uploads/{name}+/streams/{name}"
            + "+/downloads/{name}+/failures/{name}+/later/{name}";

    private final String stack;
    private final String template;
    private final Set<Feature> lacking;
    private final Map<String, Reply> firstReplies = new ConcurrentHashMap<>();

    @Parameter
    private String batch;

    private Server server;
    private Traffic traffic;

    /** The template is how the server's routes end: {@code /{name}}, or {@code /*} for a servlet's mapping. */
    ServerContract(String stack, String template, Feature... lacking) {
        this.stack = stack;
        this.template = template;
        this.lacking = Set.of(lacking);
    }

    /** How to start the application, agent included. */
    Jvm command() throws IOException {
        return Stack.named(stack).command().agent(options());
    }

    /** The agent's options, such as {@link #ROUTES} for a server that has no templates. */
    String options() {
        return "routes.max=200";
    }

    /** For a stack's own tests, as is {@link #traffic}. */
    Server server() {
        return server;
    }

    Traffic traffic() {
        return traffic;
    }

    @BeforeAll
    void start() throws IOException {
        // Otherwise the JVM reads its cgroup's files many times a second, in native code that no hook sees.
        server = Server.start(command().flags("-XX:-UseContainerSupport"));
    }

    @BeforeParameterizedClassInvocation(injectArguments = false)
    void chooseBatching() throws Exception {
        if (isBatching()) {
            server.attach("batch=" + batch);
        }
    }

    @BeforeEach
    void mark() {
        traffic = new Traffic(server, isBatching());
    }

    @AfterAll
    void stop() {
        if (server != null) {
            server.close();
        }
    }

    @Test
    void keptAliveRequestsHaveTheirOwnWritesAndBytes() throws Exception {
        try (Client client = server.connect()) {
            for (String name : List.of("tea", "milk", "bread", "jam", "tea")) {
                assertReply(client, "/orders/" + name + "?page=2", "order " + name);
            }
            assertRoute("orders", 5, 7, client);
        }
    }

    @Test
    void concurrentClientsOnDifferentRoutesDoNotMix() throws Exception {
        int each = 200;
        List<FutureTask<Client>> clients = new ArrayList<>();
        for (String noun : List.of("order", "note", "order", "note")) {
            clients.add(new FutureTask<>(() -> {
                try (Client client = server.connect()) {
                    for (int i = 0; i < each; i++) {
                        assertReply(client, "/" + noun + "s/tea", noun + " tea");
                    }
                    return client;
                }
            }));
        }
        clients.forEach(client -> new Thread(client).start());
        long[] sent = new long[2];
        for (int i = 0; i < clients.size(); i++) {
            sent[i % 2] += clients.get(i).get().sent();
        }
        traffic.sent(route("orders"), 2 * each).sent(route("notes"), 2 * each).check(gained -> {
            traffic.assertFileWrites(gained, route("orders"), "orders", 2 * each * 7);
            traffic.assertFileWrites(gained, route("notes"), "notes", 2 * each * 3);
            assertThat(Traffic.bytesRead(gained, route("orders"))).isEqualTo(sent[0]);
            assertThat(Traffic.bytesRead(gained, route("notes"))).isEqualTo(sent[1]);
            assertThat(gained.count("systally_batch_writes_total", "mode", "files") > 0)
                    .isEqualTo(isBatching());
        });
    }

    @Test
    void pipelinedRequestsAreToldApart() throws Exception {
        try (Client client = server.connect()) {
            client.send((Client.head("GET", "/orders/tea") + Client.head("GET", "/notes/tea")).repeat(5));
            for (int i = 0; i < 5; i++) {
                assertThat(client.reply().body()).isEqualTo("order tea");
                assertThat(client.reply().body()).isEqualTo("note tea");
            }
            traffic.sent(route("orders"), 5).sent(route("notes"), 5).check(gained -> {
                traffic.assertFileWrites(gained, route("orders"), "orders", 5 * 7);
                traffic.assertFileWrites(gained, route("notes"), "notes", 5 * 3);
                assertThat(Traffic.bytesRead(gained, route("orders"))).isEqualTo(client.sent());
                long written =
                        Traffic.bytesWritten(gained, route("orders")) + Traffic.bytesWritten(gained, route("notes"));
                traffic.assertShare(written, client.received(), "bytes written");
            });
        }
    }

    @Test
    void tlsRecordsAreOnTheRoute() throws Exception {
        try (Client client = server.connectWithTls()) {
            for (int i = 0; i < 20; i++) {
                assertThat(client.get("/orders/tea").body()).isEqualTo("order tea");
            }
            traffic.sent(route("orders"), 20).check(gained -> {
                traffic.assertFileWrites(gained, route("orders"), "orders", 20 * 7);
                assertThat(Traffic.bytesRead(gained, route("orders"))).isGreaterThan(client.sent());
                assertThat(Traffic.bytesWritten(gained, route("orders")))
                        .isGreaterThan(isBatching() ? 0 : client.received());
            });
        }
    }

    @Test
    void aLargeBodyIsReadOnItsRoute() throws Exception {
        String body = "0123456789abcdef".repeat(128 * 1024);
        CRC32 checksum = new CRC32();
        checksum.update(body.getBytes(ISO_8859_1));
        try (Client client = server.connect()) {
            assertThat(client.send(Client.post("/uploads/tea", body)).reply().body())
                    .isEqualTo(body.length() + " bytes, checksum " + checksum.getValue());
            assertRoute("uploads", 1, 7, client);
        }
    }

    @Test
    void aStreamedResponseIsWrittenOnItsRoute() throws Exception {
        String parts = IntStream.range(0, 20).mapToObj(i -> "part " + i + "\n").collect(Collectors.joining());
        try (Client client = server.connect()) {
            assertReply(client, "/streams/tea", parts);
            assertReply(client, "/streams/tea", parts);
            assertRoute("streams", 2, 7, client);
        }
    }

    @Test
    void aResponseThatWaitsForItsClientIsWrittenOnItsRoute() throws Exception {
        try (Client client = server.connect()) {
            String body = client.get("/downloads/tea").body();
            assertThat(body.equals("0123456789abcdef".repeat(512 * 1024))).isTrue();
            assertRoute("downloads", 1, 7, client);
        }
    }

    @Test
    void anAnswerFromAnotherThreadIsOnItsRoute() throws Exception {
        try (Client client = server.connect()) {
            // An application with two ways to do this chooses by the length of the name.
            for (String name : List.of("tea", "milk", "jam", "rice")) {
                assertReply(client, "/later/" + name, "later " + name);
            }
            assertRoute("later", 4, 7, client);
        }
    }

    @Test
    void aHandlerThatThrowsKeepsItsRoute() throws Exception {
        try (Client client = server.connect()) {
            try {
                assertThat(client.get("/failures/tea").status()).isEqualTo(500);
            } catch (EOFException closed) {
                // The JDK's server answers by closing the connection.
            }
            assertRoute("failures", 1, 7, client);
        }
    }

    @Test
    void aClientThatHangsUpEndsItsRequest() throws Exception {
        try (Client early = server.connect();
                Client uploading = server.connect();
                Client downloading = server.connect()) {
            early.send("GET /orders/t").close();
            uploading.send(Client.head("POST", "/uploads/tea", "Content-Length: 1000") + "half");
            uploading.close();
            downloading.send(Client.head("GET", "/downloads/tea")).read(1000);
            downloading.hangUp();
        }
        traffic.sent(route("uploads"), 1)
                .sent(route("downloads"), 1)
                .check(gained -> traffic.assertFileWrites(gained, route("downloads"), "downloads", 7));
    }

    @Test
    void unknownPathsShareOneRoute() throws Exception {
        for (String path : List.of("/nowhere", "/wp-admin/setup.php")) {
            try (Client client = server.connect()) {
                assertThat(client.get(path).status()).isEqualTo(404);
            }
        }
        traffic.sent("(unmatched)", 2)
                .check(gained ->
                        assertThat(Traffic.bytesRead(gained, "(unmatched)")).isPositive());
    }

    @Test
    void aWebSocketIsOneShortRequest() throws Exception {
        assumeTrue(!lacking.contains(Feature.WEBSOCKET), stack + " has no WebSockets");
        try (Client client = server.connect()) {
            assertThat(client.upgradeToWebSocket("/chat").status()).isEqualTo(101);
            long handshake = client.sent();
            traffic.sent("/chat", 1).check(gained -> {});
            for (int i = 0; i < 5; i++) {
                assertThat(client.chat("hello")).isEqualTo("heard hello");
            }
            traffic.check(gained -> {
                traffic.assertFileWrites(gained, "(background)", "chat", 5 * 7);
                assertThat(Traffic.bytesRead(gained, "/chat")).isEqualTo(handshake);
            });
        }
    }

    @Test
    void http2StreamsKeepTheirHandlersCallsAndShareTheirFrames() throws Exception {
        assumeTrue(!lacking.contains(Feature.HTTP2), stack + " has no HTTP/2");
        HttpClient client =
                HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
        assertThat(send(client, "/notes/tea").get().version()).isEqualTo(HttpClient.Version.HTTP_2);
        List<CompletableFuture<HttpResponse<String>>> replies =
                Stream.generate(() -> send(client, "/orders/tea")).limit(10).toList();
        assertThat(replies).allSatisfy(reply -> assertThat(reply.get().body()).isEqualTo("order tea"));
        traffic.sent(route("notes"), 1).sent(route("orders"), 10).check(gained -> {
            traffic.assertFileWrites(gained, route("orders"), "orders", 10 * 7);
            assertThat(Traffic.bytesRead(gained, route("orders"))).isZero();
            assertThat(Traffic.bytesWritten(gained, route("orders"))).isZero();
            assertThat(Traffic.bytesRead(gained, "(background)")).isPositive();
        });
    }

    /** It comes late and repeats the others, because the JVM's own reads of new classes cannot be seen. */
    @Test
    @Order(Integer.MAX_VALUE - 2)
    void readsAndWritesAddUpToTheKernelsTotals() throws Exception {
        KernelTotals.assertAgreeDuring(server, () -> {
            for (Scenario scenario : List.<Scenario>of(
                    this::concurrentClientsOnDifferentRoutesDoNotMix,
                    this::pipelinedRequestsAreToldApart,
                    this::tlsRecordsAreOnTheRoute,
                    this::aLargeBodyIsReadOnItsRoute,
                    this::aStreamedResponseIsWrittenOnItsRoute,
                    this::aHandlerThatThrowsKeepsItsRoute,
                    this::aClientThatHangsUpEndsItsRequest,
                    this::unknownPathsShareOneRoute)) {
                mark();
                scenario.run();
            }
        });
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aConnectionFromBeforeAnAttachCountsTheSame() throws Exception {
        assumeTrue(isBatching() || Project.longForm(), "once is enough");
        server.detach();
        try (Client client = server.connect()) {
            assertReply(client, "/orders/tea", "order tea");
            server.attach("port=" + server.jvm().agentUrl().getPort() + ",batch=" + batch + "," + options());
            mark();
            client.countAnew();
            assertReply(client, "/orders/tea", "order tea");
            assertReply(client, "/orders/tea", "order tea");
            assertRoute("orders", 2, 7, client);
        }
        // The server was already waiting for this one, in code from before the attach.
        try (Client client = server.connect()) {
            mark();
            assertReply(client, "/notes/tea", "note tea");
            assertRoute("notes", 1, 3, client);
        }
    }

    @Test
    @Order(Integer.MAX_VALUE - 1)
    void noProbeFailsAndTheJvmHasNoComplaint() {
        assertThat(server.jvm().metrics().countBy("probe", "systally_probe_status", "state", "failed"))
                .as(server.jvm().stderr())
                .isEmpty();
        assertThat(server.jvm().stderr()).doesNotContain("dev.systally.probe", "dev.systally.runtime");
    }

    private boolean isBatching() {
        return !batch.equals("off");
    }

    private String route(String name) {
        return "/" + name + template;
    }

    /** Headers included, a path must get the same reply each time, and so with batching as without. */
    private void assertReply(Client client, String path, String body) throws IOException {
        Reply reply = client.get(path);
        assertThat(reply.body()).isEqualTo(body);
        assertThat(reply).isEqualTo(firstReplies.computeIfAbsent(path, first -> reply));
    }

    private void assertRoute(String name, int requests, int writesEach, Client client) {
        traffic.sent(route(name), requests).check(gained -> {
            traffic.assertFileWrites(gained, route(name), name, (long) requests * writesEach);
            traffic.assertSocketBytes(gained, route(name), client);
        });
    }

    private CompletableFuture<HttpResponse<String>> send(HttpClient client, String path) {
        return client.sendAsync(HttpRequest.newBuilder(server.url(path)).build(), HttpResponse.BodyHandlers.ofString());
    }
}
