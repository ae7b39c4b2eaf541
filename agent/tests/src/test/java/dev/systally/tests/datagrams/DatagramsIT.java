package dev.systally.tests.datagrams;

import static dev.systally.tests.datagrams.Holding.BURST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.EachJdk;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Running;
import dev.systally.tests.fixture.Strace;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code batch=datagrams} on the real kernel, with strace as the witness. Every datagram goes to loopback. */
@LongForm
class DatagramsIT {
    private static final String NO_TIMER = "batch.socket.delay=1h,batch.delay=1h";
    private static final String HELD = "systally_batch_writes_total";

    /** The sends, and what the agent asks about the socket. */
    private static final String[] CALLS = {"send", "sendmmsg", "getsockopt", "ioctl", "getpeername", "poll"};

    private final DatagramSocket receiver = new DatagramSocket(0, InetAddress.getLoopbackAddress());

    DatagramsIT() throws IOException {
        receiver.setSoTimeout(60_000);
    }

    @AfterEach
    void close() {
        receiver.close();
    }

    @EachJdk
    void fortyDatagramsTakeAtMostFourCallsInEveryWay(Jdk jdk) throws IOException {
        List<String> hosts = NetworkInterface.getByInetAddress(InetAddress.getByName("::1")) == null
                ? List.of("127.0.0.1")
                : List.of("127.0.0.1", "::1");

        Finished run = Jvm.main(Sends.class)
                .on(jdk)
                .agent("port=off,batch=all+datagrams," + NO_TIMER)
                .args(hosts.toArray())
                .strace("sendto", "sendmsg", "sendmmsg", "getsockopt", "ioctl", "getpeername", "poll", "%%stat")
                .run()
                .succeeded();

        Strace trace = run.strace();
        for (String host : hosts) {
            for (Way way : Way.values()) {
                if (way != Way.SEND_ON_IPV4 || !host.contains(":")) {
                    Strace bursts = trace.between(way + "-" + host + "-begins", way + "-" + host + "-ends");
                    assertThat(bursts.count(CALLS))
                            .as("%s to %s: %s", way, host, bursts)
                            .isBetween((long) Sends.REQUESTS, 4L * Sends.REQUESTS);
                }
            }
        }
        Metrics metrics = run.metrics();
        assertThat(metrics.count("systally_batch_flushes_total", "mode", "datagrams"))
                .isEqualTo(trace.onSockets().count("sendmmsg"));
        assertThat(metrics.count(HELD, "mode", "datagrams"))
                .isEqualTo(trace.calls().stream()
                        .filter(call -> call.name().equals("sendmmsg"))
                        .mapToLong(call -> Math.max(0, call.result()))
                        .sum());
        assertThat(run.agentLines()).singleElement().asString().contains("batch=all+datagrams");
    }

    @ParameterizedTest
    @ValueSource(strings = {"logback", "log4j", "netty"})
    void aLibrarysMessagesArriveInOrderInAFifthOfTheCalls(String library) {
        Finished run = Jvm.main(LibraryClients.class)
                .agent("port=off,batch=datagrams," + NO_TIMER)
                .args(library)
                .strace("sendto", "sendmsg", "sendmmsg")
                .run()
                .succeeded();

        assertThat(run.strace().count("send", "sendmmsg")).isBetween(1L, LibraryClients.MESSAGES / 5L);
    }

    @Test
    void curesTheFindingsRouteInARunningServer() {
        int requests = 60;
        try (Running jvm =
                Jvm.main(Telemetry.class).agent().args(receiver.getLocalPort()).start()) {
            jvm.send("serve");
            URI url = URI.create(
                    "http://127.0.0.1:" + jvm.awaitStdout("port (\\d+)").group(1) + "/checkout");
            get(url, requests);
            assertThat(Http.get(jvm.agentUrl().resolve("report"))).contains("small-datagrams");

            Jvm.cli("attach", jvm.pid(), "batch=datagrams," + NO_TIMER).run().succeeded();
            Metrics before = jvm.metrics();
            get(url, requests);

            assertThat(jvm.metrics().minus(before).syscalls("route", "/checkout", "syscall", "send"))
                    .isBetween((long) requests, 4L * requests);
        }
    }

    private static void get(URI url, int times) {
        for (int i = 0; i < times; i++) {
            Http.get(url);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"return", "halt"})
    void heldDatagramsArriveHoweverTheProcessEnds(String how) throws IOException {
        try (Running jvm = holding(1, how)
                .agent("port=off,batch=datagrams," + NO_TIMER)
                .strace("sendmmsg")
                .start()) {
            burst(jvm, 0);

            assertThat(jvm.awaitExit().succeeded().strace().onSockets().count("sendmmsg"))
                    .isPositive();
            receive(0);
        }
    }

    @Test
    void aSocketFromBeforeAnAttachIsBatchedUntilTheDetach() throws IOException {
        try (Running jvm = holding(3, "return").start()) {
            jvm.await("its socket", () -> Files.exists(jvm.folder().resolve("ready")));
            Jvm.cli("attach", jvm.pid(), "port=0,batch=datagrams," + NO_TIMER)
                    .run()
                    .succeeded();
            burst(jvm, 0);
            Jvm.cli("attach", jvm.pid(), "batch.size=32KiB").run().succeeded();
            receive(0);
            assertThat(jvm.metrics().count(HELD, "target", "udp:out:127.0.0.1:" + receiver.getLocalPort()))
                    .isGreaterThan(BURST / 2);

            burst(jvm, 1);
            Jvm.cli("detach", jvm.pid()).run().succeeded();
            receive(1);
            burst(jvm, 2);
            receive(2);
        }
    }

    @Test
    void withoutItsLibraryItSaysWhyAndLeavesTheOtherModesOn(@TempDir Path folder) throws IOException {
        try (Running jvm = holding(1, "return")
                .property("java.io.tmpdir", Files.createFile(folder.resolve("file")))
                .agent("port=off,batch=sockets+datagrams,report=report.json")
                .start()) {
            burst(jvm, 0);
            receive(0);

            assertThat(jvm.awaitExit().succeeded().agentLines())
                    .filteredOn(line -> line.contains("is off"))
                    .singleElement()
                    .asString()
                    .contains("batch=datagrams is off", "java.io.tmpdir");
            assertThat(Files.readString(jvm.folder().resolve("report.json")))
                    .containsPattern("\"batch\" ?: ?\"sockets\"");
        }
    }

    private Jvm holding(int bursts, String end) {
        return Jvm.main(Holding.class).args(receiver.getLocalPort(), bursts, end);
    }

    private static void burst(Running jvm, int number) throws IOException {
        Files.createFile(jvm.folder().resolve("go" + number));
        jvm.await("the burst", () -> Files.exists(jvm.folder().resolve("done" + number)));
    }

    private void receive(int burst) throws IOException {
        for (int i = 0; i < BURST; i++) {
            DatagramPacket packet = new DatagramPacket(new byte[100], 100);
            receiver.receive(packet);
            assertThat(new String(packet.getData(), 0, packet.getLength(), StandardCharsets.US_ASCII))
                    .isEqualTo(Integer.toString(1000 + burst * BURST + i));
        }
    }
}
