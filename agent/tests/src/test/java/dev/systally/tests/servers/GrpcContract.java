package dev.systally.tests.servers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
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

/** {@link ServerContract} in gRPC's terms, with gRPC's own client in a JVM beside the server's. */
@ParameterizedClass(name = "batch={0}")
@ValueSource(strings = {"off", "all"})
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class GrpcContract {
    private static final String SHOP = "shop.Shop/";

    private final String stack;

    @Parameter
    private String batch;

    private Server server;
    private Running customer;
    private Traffic traffic;
    private int asked;

    GrpcContract(String stack) {
        this.stack = stack;
    }

    @BeforeAll
    void start() throws IOException {
        // Otherwise the JVM reads its cgroup's files many times a second, in native code that no hook sees.
        server = Server.start(Stack.named(stack).command().agent().flags("-XX:-UseContainerSupport"));
        customer = Jvm.main(GrpcContract.class.getPackageName() + ".GrpcCustomer")
                .classpath(Stack.named(stack).classpath())
                .property("work.keystore", Tls.keyStore())
                .property("port", server.port())
                .property("tls.port", server.tlsPort())
                .start();
    }

    @BeforeParameterizedClassInvocation(injectArguments = false)
    void chooseBatching() throws Exception {
        if (!batch.equals("off")) {
            server.attach("batch=" + batch);
        }
    }

    @BeforeEach
    void mark() {
        traffic = new Traffic(server, !batch.equals("off"));
    }

    @AfterAll
    void stop() {
        if (customer != null) {
            customer.close();
        }
        if (server != null) {
            server.close();
        }
    }

    @Test
    void concurrentCallsKeepTheirHandlersWritesAndShareTheirFrames() {
        assertOrdersAndNotes("plain");
    }

    @Test
    void theSameHoldsWithTlsAndHandlersOnTheEventLoop() {
        assertOrdersAndNotes("tls");
    }

    @Test
    void aLargeMessageIsOneRequest() {
        CRC32 checksum = new CRC32();
        checksum.update("tea".repeat(700_000).getBytes(ISO_8859_1));
        assertThat(ask("plain 1 Upload 1 700000 end")).isEqualTo("OK[2100000 bytes, checksum %d]", checksum.getValue());
        assertRoute("Upload", 1, "uploads", 7);
    }

    @Test
    void aStreamOfRepliesIsOneRequest() {
        assertThat(ask("plain 2 Stream 1 1 end"))
                .isEqualTo(
                        "OK" + IntStream.range(0, 20).mapToObj(i -> "part " + i).toList());
        assertRoute("Stream", 2, "streams", 2 * 7);
    }

    @Test
    void anAnswerFromAnotherThreadIsOnItsRoute() {
        assertThat(ask("plain 4 Later 1 1 end")).isEqualTo("OK[later tea]");
        assertRoute("Later", 4, "later", 4 * 7);
    }

    @Test
    void aHandlerThatThrowsKeepsItsRoute() {
        assertThat(ask("plain 2 Fail,Deny 1 1 end")).isEqualTo("UNKNOWN[]");
        traffic.sent(SHOP + "Fail", 2).sent(SHOP + "Deny", 2).check(gained -> {
            traffic.assertFileWrites(gained, SHOP + "Fail", "failures", 2 * 7);
            traffic.assertFileWrites(gained, SHOP + "Deny", "notes", 2 * 3);
        });
    }

    @Test
    void aCancelledConversationEndsAfterItsHandlerHasHeardOfIt() {
        assertThat(ask("plain 1 Chat 2 1 cancel")).isEqualTo("CANCELLED[heard tea, heard tea]");
        assertRoute("Chat", 1, "chat", 3 * 7);
    }

    @Test
    void unknownMethodsShareOneRoute() {
        assertThat(ask("plain 1 Nothing,Never 1 1 end")).isEqualTo("UNIMPLEMENTED[]");
        traffic.sent("(unmatched)", 2).check(gained -> {});
    }

    @Test
    void theNamesThatAProxyTakesAreFolded() {
        assertThat(ask("plain 1 ViaAlice,ViaBob 1 1 end")).isEqualTo("OK[note tea]");
        assertRoute("{id}", 2, "notes", 2 * 3);
    }

    /** It comes late, because the JVM's own reads of new classes cannot be seen. */
    @Test
    @Order(Integer.MAX_VALUE - 1)
    void readsAndWritesAddUpToTheKernelsTotals() throws Exception {
        KernelTotals.assertAgreeDuring(server, () -> {
            for (String security : List.of("plain", "tls")) {
                mark();
                assertOrdersAndNotes(security);
            }
        });
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void noProbeFails() {
        assertThat(server.jvm().metrics().countBy("probe", "systally_probe_status", "state", "failed"))
                .as(server.jvm().stderr())
                .isEmpty();
    }

    private void assertOrdersAndNotes(String security) {
        assertThat(ask(security + " 100 Order,Note 1 1 end")).isEqualTo("OK[note tea]|OK[order tea]");
        traffic.sent(SHOP + "Order", 100).sent(SHOP + "Note", 100).check(gained -> {
            traffic.assertFileWrites(gained, SHOP + "Order", "orders", 100 * 7);
            traffic.assertFileWrites(gained, SHOP + "Note", "notes", 100 * 3);
            assertThat(gained.countBy("route", "systally_syscalls_total", "kind", "socket"))
                    .containsKey("(background)")
                    .doesNotContainKeys(SHOP + "Order", SHOP + "Note");
        });
    }

    private void assertRoute(String method, int requests, String file, int writes) {
        traffic.sent(SHOP + method, requests)
                .check(gained -> traffic.assertFileWrites(gained, SHOP + method, file, writes));
    }

    /** GrpcCustomer describes the words. */
    private String ask(String words) {
        customer.send(++asked + " " + words);
        return customer.awaitStdout("^" + asked + " (.*)$").group(1);
    }
}
