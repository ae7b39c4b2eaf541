package dev.systally.tests.sockets;

import static dev.systally.tests.sockets.scenario.Exits.BURST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Running;
import dev.systally.tests.sockets.scenario.Exits;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The end of the process, or of batching, while bytes are held. The peer is this JVM, which has no agent. */
class ExitIT {
    private static final int TIMEOUT_MILLIS = 60_000;

    private final ServerSocket server = new ServerSocket();

    ExitIT() throws IOException {}

    @BeforeEach
    void listen() throws IOException {
        server.setReceiveBufferSize(65_536);
        server.setSoTimeout(TIMEOUT_MILLIS);
        server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    }

    @AfterEach
    void close() throws IOException {
        server.close();
    }

    private Jvm program(String how, String options) {
        return Jvm.main(Exits.class)
                .agent("port=off," + ScenarioRun.NO_TIMER + "," + options)
                .args(how, server.getLocalPort());
    }

    private InputStream accept() throws IOException {
        Socket peer = server.accept();
        peer.setSoTimeout(TIMEOUT_MILLIS);
        return peer.getInputStream();
    }

    private static byte[] stream(int length) {
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = (byte) i;
        }
        return bytes;
    }

    @ParameterizedTest
    @CsvSource({"return, 1", "exit, 1", "halt, 1", "hook, 2"})
    void heldBytesArriveHoweverTheProcessEnds(String how, int bursts) throws IOException {
        Finished run = program(how, "batch=sockets").strace("writev").run().succeeded();

        try (InputStream in = accept()) {
            assertThat(in.readAllBytes()).isEqualTo(stream(bursts * BURST));
        }
        assertThat(run.strace().onSockets().count("writev")).isPositive();
    }

    @Test
    void aFullHeapDoesNotPreventAHalt() {
        program("haltWithFullHeap", "batch=sockets").flags("-Xmx24m").run().succeeded();
    }

    @Test
    void nothingIsLostWhenThePeerReadsOnlyAfterTheExit() throws IOException {
        Finished run = program("fill", "batch=sockets").run().succeeded();

        try (InputStream in = accept()) {
            assertThat(in.readAllBytes())
                    .isEqualTo(stream(Integer.parseInt(run.stdout().strip())));
        }
        assertThat(run.metrics().count("systally_batch_writes_total")).isPositive();
    }

    @Test
    void changingOptionsAndDetachingDeliverWhatIsHeld() throws IOException {
        try (Running jvm = program("bursts", "batch=sockets").start();
                InputStream in = accept()) {
            byte[] expected = stream(3 * BURST);
            int bursts = 0;
            for (String[] command : new String[][] {{"attach", "batch.size=32KiB"}, {"detach"}}) {
                jvm.send("");
                jvm.awaitStderr("written " + ++bursts * BURST);
                assertThat(in.available()).as("bytes that were not held").isLessThan(BURST);

                Jvm cli = Jvm.cli(command[0], jvm.pid());
                (command.length > 1 ? cli.args(command[1]) : cli).run().succeeded();

                assertThat(in.readNBytes(BURST)).isEqualTo(burst(expected, bursts));
            }
            jvm.send("");
            assertThat(in.readNBytes(BURST)).isEqualTo(burst(expected, 3));
        }
    }

    @Test
    void anExitWaitsForAPeerThatIsLate() throws IOException {
        try (Running jvm = program("overfill", "batch=sockets,batch.size=1MiB")
                        .flags(ScenarioRun.OPEN_NIO)
                        .start();
                InputStream in = accept()) {
            jvm.awaitStderr("waiting for the peer");

            assertThat(in.readAllBytes()).isEqualTo(stream(Exits.BURSTS_THAT_OVERFILL * BURST));
            jvm.awaitExit().succeeded();
        }
    }

    @ParameterizedTest
    @CsvSource({"attach, batch=off", "attach, batch.size=32KiB", "detach,"})
    void aFailureOutlivesBatching(String command, String option) throws IOException {
        try (Running jvm = program("close", "batch=sockets").start()) {
            jvm.awaitStderr("written");
            try (Socket peer = server.accept()) {
                peer.setSoLinger(true, 0);
            }
            (option == null ? Jvm.cli(command, jvm.pid()) : Jvm.cli(command, jvm.pid(), option)).run();
            jvm.awaitStderr("had gone when held bytes were sent");
            jvm.send("");

            assertThat(jvm.awaitExit().stderr()).contains("SocketException", "Exits.closeOnALine");
        }
    }

    /** A copy of one of the JDK's own libraries is as strange to the agent as any. */
    @ParameterizedTest
    @CsvSource({"'', 1", "',batch.include=tcp:out:*', 2"})
    void nativeCodeEndsBatchingForSocketsThatAreNotNamed(String include, int bursts, @TempDir Path folder)
            throws IOException {
        Path library = Files.copy(Jdk.CURRENT.home().resolve("lib/libprefs.so"), folder.resolve("libown.so"));

        Finished run =
                program("native", "batch=sockets" + include).args(library).run().succeeded();

        assertThat(run.metrics().count("systally_batch_writes_total"))
                .isBetween(bursts * BURST - 20L, (long) bursts * BURST);
    }

    private static byte[] burst(byte[] stream, int number) {
        return Arrays.copyOfRange(stream, (number - 1) * BURST, number * BURST);
    }

    @Test
    void anAcknowledgementNeverOvertakesTheFileWritesBeforeIt(@TempDir Path folder) throws IOException {
        Path journal = folder.resolve("journal");
        Jvm program = program("acknowledge", "batch=all,batch.delay=1h").args(journal);
        try (Running jvm = program.start();
                InputStream in = accept()) {
            assertThat(in.readNBytes(BURST)).isEqualTo(stream(BURST));

            assertThat(Files.size(journal)).isEqualTo(100L * BURST);
            assertThat(jvm.stop().metrics().countBy("mode", "systally_batch_writes_total"))
                    .hasEntrySatisfying("files", held -> assertThat(held).isGreaterThan(50L * BURST))
                    .hasEntrySatisfying("sockets", held -> assertThat(held).isGreaterThan(BURST / 2));
        }
    }
}
