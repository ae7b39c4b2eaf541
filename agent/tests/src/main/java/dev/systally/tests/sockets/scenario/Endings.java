package dev.systally.tests.sockets.scenario;

import static dev.systally.tests.sockets.scenario.FlushPoints.RUN;
import static dev.systally.tests.sockets.scenario.Scenarios.awaitIn;
import static dev.systally.tests.sockets.scenario.Scenarios.background;
import static dev.systally.tests.sockets.scenario.Scenarios.check;

import dev.systally.tests.sockets.scenario.Scenarios.Scenario;
import dev.systally.tests.sockets.scenario.Scenarios.Work;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/** The ways in which a connection ends. None may lose a write that returned. */
final class Endings {
    static final Map<String, Scenario> ALL = Map.of(
            "close", Endings::close,
            "closeWhileReading", Endings::closeWhileReading,
            "closeWhileWriting", Endings::closeWhileWriting,
            "interrupt", Endings::interrupt,
            "abandoned", Endings::abandoned,
            "shutdownOutput", Endings::shutdownOutput);

    private Endings() {}

    private static void close(Listener listener) throws Exception {
        try (Link link = listener.connect()) {
            link.sendLines(RUN);
            background(link.sender::close).get();
            fails(() -> link.sender.write(ByteBuffer.allocate(1)), "a write after close");
            link.receiveSentThenEnd();
        }
    }

    /** With a thread blocked on the socket, the JDK closes it by a dup2. */
    private static void closeWhileReading(Listener listener) throws Exception {
        try (Link link = listener.connect()) {
            CompletableFuture<Thread> reading = new CompletableFuture<>();
            Future<?> reader = background(() -> {
                reading.complete(Thread.currentThread());
                fails(() -> check(link.sender.read() < 0, "bytes from nowhere"), "a read that was closed");
            });
            awaitIn(reading.get(), "read0|socketRead0|park");
            link.sendLines(RUN);
            link.sender.close();
            reader.get();
            link.receiveSentThenEnd();
        }
    }

    private static void closeWhileWriting(Listener listener) throws Exception {
        try (Link link = listener.connect()) {
            link.sender.setSendBuffer(65_536);
            CompletableFuture<Thread> returned = new CompletableFuture<>();
            Future<?> writer = background(() -> {
                link.sendLines(RUN);
                returned.complete(Thread.currentThread());
                fails(() -> link.send(2_000_000), "a write that was closed");
            });
            awaitIn(returned.get(), "write0|socketWrite0|park");
            link.sender.close();
            writer.get();
            check(link.receiveToEnd() >= RUN * Link.LINE, "writes that had returned were lost");
        }
    }

    private static void interrupt(Listener listener) throws Exception {
        try (Link link = listener.connect()) {
            link.sendLines(RUN);
            Thread.currentThread().interrupt();
            fails(() -> link.sender.write(ByteBuffer.allocate(1)), "an interrupted write");
            check(Thread.interrupted(), "the interrupt flag was cleared");
            link.receiveSentThenEnd();
        }
    }

    /** The JDK's cleaner closes a socket that nothing refers to. */
    private static void abandoned(Listener listener) throws Exception {
        InputStream in = Channels.newInputStream(abandon(listener));
        Future<?> peer = background(() -> check(in.readAllBytes().length == RUN * Link.LINE, "bytes were lost"));
        while (!peer.isDone()) {
            System.gc();
            Thread.sleep(20);
        }
        peer.get();
    }

    private static SocketChannel abandon(Listener listener) throws Exception {
        Link link = listener.connect();
        link.sendLines(RUN);
        return link.peer;
    }

    private static void shutdownOutput(Listener listener) throws Exception {
        try (Link link = listener.connect()) {
            link.sendLines(RUN);
            background(link.sender::shutdownOutput).get();
            background(link::receiveSentThenEnd).get();
            for (int i = 0; i < 50; i++) {
                fails(() -> link.send(1), "a write after shutdownOutput");
            }
        }
    }

    static void fails(Work work, String what) throws Exception {
        try {
            work.run();
        } catch (IOException expected) {
            return;
        }
        throw new AssertionError(what + " did not fail");
    }
}
