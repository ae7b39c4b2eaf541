package dev.systally.tests.sockets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.samples.sockets.LineConsumer;
import dev.systally.samples.sockets.LineProducer;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import dev.systally.tests.fixture.Shop;
import dev.systally.tests.fixture.Strace;
import dev.systally.tests.sockets.scenario.IdleConnections;
import dev.systally.tests.sockets.scenario.Scenarios;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** What batching saves and what it costs, by strace and the kernel's own figures. */
class SyscallsIT {
    private static final String[] WRITES = {"write", "writev", "sendto"};

    @Test
    void aHundredThousandSmallWritesTakeAtMostAThousandCalls() {
        Finished run = Jvm.main(Scenarios.class)
                .agent("port=off,batch=sockets")
                .args("stream:CHANNEL", "stream:SELECTOR", "stream:SOCKET")
                .strace("write", "writev", "sendto", "poll", "getsockopt")
                .run()
                .succeeded();

        assertThat(run.stdout().lines()).hasSize(3).allMatch(line -> line.endsWith(" ok"));
        Strace onSockets = run.strace().onSockets();
        Map<String, List<Strace.Call>> bySocket = onSockets.calls().stream()
                .filter(call -> call.bytes() > 0)
                .collect(Collectors.groupingBy(Strace.Call::path));
        assertThat(bySocket.values().stream().map(Strace::new)).hasSize(3).allSatisfy(socket -> {
            assertThat(socket.bytes("write", "writev", "send")).isEqualTo(1_600_000);
            assertThat(socket.bytes("writev")).isGreaterThan(1_500_000);
            assertThat(socket.calls().size()).isLessThanOrEqualTo(1000);
        });
        assertThat(run.strace().count("poll", "getsockopt")).isLessThan(300);
        Metrics metrics = run.metrics();
        assertThat(metrics.syscalls("syscall", "writev", "kind", "socket"))
                .isEqualTo(metrics.count("systally_batch_flushes_total"))
                .isEqualTo(onSockets.count("writev"));
        assertThat(metrics.count("systally_batch_writes_total")).isEqualTo(300_000 - onSockets.count("write", "send"));
    }

    @Test
    void aLargeWriteLeavesInOneCallWithWhatIsHeld() {
        Finished run = Jvm.main(Scenarios.class)
                .agent("port=off,batch=sockets," + ScenarioRun.NO_TIMER)
                .args("largeWrite:CHANNEL")
                .strace(WRITES)
                .run()
                .succeeded();

        assertThat(run.strace().onSockets().calls()).last().satisfies(call -> {
            assertThat(call.name()).isEqualTo("writev");
            assertThat(call.arguments()).endsWith(", 2");
            assertThat(call.result()).isGreaterThan(100_000);
        });
    }

    @Test
    void theProducerReachesItsConsumerAndAnExcludedTargetIsExplained() throws IOException {
        try (Running consumer = sample(LineConsumer.class).args(0, 2).start()) {
            String port = consumer.awaitStdout("listening on (\\d+)").group(1);
            Finished batched = produce(port, "batch.include=tcp:out:*:" + port);
            Finished excluded = produce(port, "batch.exclude=tcp:out:*:" + port + ",report=report.txt");

            String sent = batched.stdout().replaceAll("(?s)sent (.*), in .*", "$1");
            assertThat(consumer.awaitExit().succeeded().stdout().lines().skip(1))
                    .hasSize(2)
                    .allMatch(line -> line.startsWith("received " + sent));
            assertThat(batched.metrics().count("systally_batch_writes_total")).isGreaterThan(10_000);
            assertThat(excluded.metrics().count("systally_batch_writes_total")).isZero();
            assertThat(Files.readString(excluded.folder().resolve("report.txt")))
                    .containsIgnoringWhitespaces(port + ": batch.include or batch.exclude leaves it out");
        }
    }

    private static Finished produce(String port, String options) {
        return sample(LineProducer.class)
                .agent("port=off,batch=sockets," + options)
                .args(port, 20_000)
                .run()
                .succeeded();
    }

    /** A buffer for each would be 320,000 KiB. */
    @Test
    void fiveThousandIdleConnectionsKeepNoBuffer() {
        Finished run = Jvm.main(IdleConnections.class)
                .agent("port=off,batch=sockets," + ScenarioRun.NO_TIMER)
                .flags("-Xms64m", "-Xmx64m")
                .run()
                .succeeded();

        assertThat(run.metrics().count("systally_batch_flushes_total")).isGreaterThan(4500);
        assertThat(Long.parseLong(run.stdout().strip())).as("KiB").isLessThan(5000);
    }

    /** A JVM this cold can take longer over the response than the default delay. */
    @Test
    @LongForm
    void theShopsFeedTakesATenthOfTheWritesOnceBatchingIsAttached() throws IOException {
        try (Shop shop = Shop.start(Shop.command().agent())) {
            String plain = rawFeed(shop);
            long before = writesFor20Feeds(shop);

            Jvm.cli("attach", shop.jvm().pid(), "batch=sockets,batch.socket.delay=50ms")
                    .run()
                    .succeeded();

            assertThat(before).isGreaterThan(20 * 100);
            assertThat(writesFor20Feeds(shop)).isLessThanOrEqualTo(before / 10);
            assertThat(rawFeed(shop)).isEqualTo(plain);
            assertThat(Http.get(shop.jvm().agentUrl().resolve("report"))).contains("sockets");
        }
    }

    private static long writesFor20Feeds(Shop shop) {
        long before = shop.jvm().proc().io().writes();
        shop.get("/feed", 20);
        return shop.jvm().proc().io().writes() - before;
    }

    /** With its chunks' framing, and without its date. */
    private static String rawFeed(Shop shop) throws IOException {
        try (Socket socket = new Socket(shop.url().getHost(), shop.url().getPort())) {
            String request = "GET /feed HTTP/1.1\r\nHost: shop\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
            return new String(socket.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1)
                    .replaceFirst("Date: .*", "");
        }
    }

    private static Jvm sample(Class<?> program) {
        return Jvm.main(program).classpath(List.of(Project.root().resolve("samples/sockets/target/classes")));
    }
}
