package dev.systally.tests.sockets.scenario;

import static dev.systally.tests.sockets.scenario.Endings.fails;
import static dev.systally.tests.sockets.scenario.FlushPoints.RUN;
import static dev.systally.tests.sockets.scenario.Scenarios.check;

import dev.systally.tests.sockets.scenario.Scenarios.Scenario;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The peer goes while bytes are held. The application must hear of it before it can act on success. */
final class DeadPeers {
    static final Map<String, Scenario> ALL = Map.of(
            "resetFailsAWrite", DeadPeers::resetFailsAWrite,
            "resetFailsTheRead", DeadPeers::resetFailsTheRead,
            "resetFailsTheClose", listener -> failsTheClose(listener, true),
            "closedPeerFailsTheClose", listener -> failsTheClose(listener, false),
            "selectorSurvivesAFailedClose", DeadPeers::selectorSurvivesAFailedClose,
            "failedUploadFailsTheReply", DeadPeers::failedUploadFailsTheReply);

    private DeadPeers() {}

    private static void resetFailsAWrite(Listener listener) throws Exception {
        try (Link link = abandoned(listener, true)) {
            fails(() -> link.sendLines(20_000), "writing to a connection that was reset");
            for (int i = 0; i < 50; i++) {
                fails(() -> link.send(1), "a write after a failed one");
            }
        }
    }

    /** The kernel reports a reset once. If a flush is the one to hear it, the reader must not see a clean end. */
    private static void resetFailsTheRead(Listener listener) throws Exception {
        try (Link link = abandoned(listener, true)) {
            fails(link.sender::read, "reading from a connection that was reset");
        }
    }

    private static void failsTheClose(Listener listener, boolean reset) throws Exception {
        Set<String> before = Set.of();
        // The JDK keeps a socket for itself from the first round on.
        for (int round = 0; round < 2; round++) {
            Link link = abandoned(listener, reset);
            fails(link.sender::close, "closing after writes that were refused");
            link.sender.close();
            Set<String> open = openSockets();
            check(round == 0 || before.containsAll(open), "a socket was left open");
            before = open;
        }
    }

    /** Other descriptors come and go: the JIT compilers open files to learn how much memory is free. */
    private static Set<String> openSockets() {
        Set<String> sockets = new HashSet<>();
        for (File descriptor : new File("/proc/self/fd").listFiles()) {
            try {
                sockets.add(Files.readSymbolicLink(descriptor.toPath()).toString());
            } catch (IOException closedMeanwhile) {
                // So it was not left open.
            }
        }
        sockets.removeIf(link -> !link.startsWith("socket:"));
        return sockets;
    }

    private static void selectorSurvivesAFailedClose(Listener listener) throws Exception {
        try (Selector selector = Selector.open()) {
            Link link = listener.connect();
            SocketChannel channel = link.sender.channel();
            SelectionKey key = channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
            link.sendLines(RUN);
            link.dropPeer(true);

            fails(channel::close, "closing after writes that were refused");

            check(!key.isValid(), "the key was not cancelled");
            check(selector.selectNow() == 0 && selector.keys().isEmpty(), "the selector kept the key");
        }
    }

    /** Here the link's peer is the server, which passes on what its client asked it to. */
    private static void failedUploadFailsTheReply(Listener listener) throws Exception {
        try (Link client = listener.connect()) {
            client.sendLines(1);
            client.receiveSent();
            Link upload = abandoned(listener, true);

            fails(client::reply, "the reply that acknowledges an upload which was refused");

            client.peer.close();
            check(client.sender.read() < 0, "the reply arrived");
            fails(() -> upload.sender.write(ByteBuffer.allocate(1)), "a write after a failed one");
            upload.close();
        }
    }

    private static Link abandoned(Listener listener, boolean reset) throws Exception {
        Link link = listener.connect();
        link.sender.setNoDelay(true);
        link.sendLines(RUN);
        link.dropPeer(reset);
        return link;
    }
}
