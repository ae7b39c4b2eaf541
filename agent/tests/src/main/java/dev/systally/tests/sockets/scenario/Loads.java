package dev.systally.tests.sockets.scenario;

import static dev.systally.tests.sockets.scenario.Scenarios.awaitIn;
import static dev.systally.tests.sockets.scenario.Scenarios.background;
import static dev.systally.tests.sockets.scenario.Scenarios.check;

import dev.systally.tests.sockets.scenario.Scenarios.Scenario;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;

/** Many writes, many connections, and peers that do not keep up. */
final class Loads {
    static final Map<String, Scenario> ALL = Map.of(
            "stream", Loads::stream,
            "idleTail", Loads::idleTail,
            "randomStreams", Loads::randomStreams,
            "stalledPeer", Loads::stalledPeer,
            "eventLoop", Loads::eventLoop,
            "reusedDescriptors", Loads::reusedDescriptors,
            "manyBusyConnections", Loads::manyBusyConnections);

    private Loads() {}

    private static void stream(Listener listener) throws Exception {
        try (Link link = listener.connect()) {
            Future<?> peer = background(link::receiveSentThenEnd);
            link.sendLines(100_000);
            link.sender.close();
            peer.get();
        }
    }

    private static void idleTail(Listener listener) throws Exception {
        try (Link link = listener.connect()) {
            Future<?> peer = background(() -> link.receive(3000 * Link.LINE));
            link.sendLines(3000);
            peer.get();
        }
    }

    private static void randomStreams(Listener listener) throws Exception {
        long first = Long.getLong("seed", 1);
        for (long seed = first; seed < first + Integer.getInteger("seeds", 4); seed++) {
            try {
                randomStream(
                        listener, new Random(seed * 31 + listener.api.name().hashCode()));
            } catch (Exception | AssertionError e) {
                throw new AssertionError("seed " + seed + ": " + e, e);
            }
        }
    }

    private static void randomStream(Listener listener, Random random) throws Exception {
        // Less than this at the receiver makes TCP itself wait for its window probes, for seconds.
        listener.setReceiveBuffer(65_536);
        try (Link link = listener.connect()) {
            link.sender.setNoDelay(true);
            link.sender.setSendBuffer(4096 << random.nextInt(6));
            Random stalls = new Random(random.nextLong());
            Future<?> peer = background(() -> {
                while (link.receive(1 + stalls.nextInt(60_000)) > 0) {
                    Thread.sleep(stalls.nextInt(4) == 0 ? stalls.nextInt(8) : 0);
                }
                link.receiveSentThenEnd();
            });
            for (int i = 0; i < 2000; i++) {
                int dice = random.nextInt(1000);
                if (dice < 2) {
                    Thread.sleep(2);
                } else if (dice < 5) {
                    link.send(1 + random.nextInt(100_000));
                } else if (dice < 50) {
                    link.sender.write(link.next(random.nextInt(50)), link.next(1 + random.nextInt(6000)));
                } else {
                    link.send(1 + random.nextInt(1 << random.nextInt(9)));
                }
            }
            if (random.nextBoolean()) {
                link.sender.shutdownOutput();
            } else {
                link.sender.close();
            }
            peer.get();
        }
    }

    private static void stalledPeer(Listener listener) throws Exception {
        listener.setReceiveBuffer(65_536);
        try (Link stuck = listener.connect();
                Link healthy = listener.connect()) {
            stuck.sender.setSendBuffer(32_768);
            CompletableFuture<Thread> writing = new CompletableFuture<>();
            Future<?> writer = background(() -> {
                writing.complete(Thread.currentThread());
                stuck.sendLines(60_000);
                stuck.sender.close();
            });
            // It is stuck once it has filled the peer's buffer, and is found twice in a row in the same write.
            for (long before = -1; before != stuck.sent() || before < 65_536; ) {
                before = stuck.sent();
                Thread.sleep(20);
                awaitIn(writing.get(), "write0|socketWrite0|park|select");
            }
            check(stuck.sent() < 500_000, "the writer got " + stuck.sent() + " bytes ahead of its peer");
            healthy.sendLines(1000);
            background(healthy::receiveSent).get();
            stuck.receiveSentThenEnd();
            writer.get();
        }
    }

    /** A refusal and the selector must agree, or an event loop would spin; and close must not wait for the peer. */
    private static void eventLoop(Listener listener) throws Exception {
        listener.setReceiveBuffer(65_536);
        try (Link link = listener.connect(Api.CHANNEL);
                Selector selector = Selector.open()) {
            link.sender.setSendBuffer(32_768);
            SocketChannel channel = link.sender.channel();
            channel.configureBlocking(false).register(selector, SelectionKey.OP_WRITE);
            long accepted = 0;
            ByteBuffer line = link.next(Link.LINE);
            for (boolean writable = true; writable; writable = selector.select(key -> {}, 100) > 0) {
                long before = accepted;
                for (int count = channel.write(line); count > 0; count = channel.write(line)) {
                    accepted += count;
                    line = line.hasRemaining() ? line : link.next(Link.LINE);
                    check(accepted < 500_000, "writes were never refused");
                }
                check(accepted > before, "the selector promised room, and the write was refused");
            }
            channel.close();
            selector.selectNow();
            check(link.receiveToEnd() == accepted, "bytes that were accepted did not arrive");
        }
    }

    /** Closes race with the timer while other threads take the descriptor numbers that come free. */
    private static void reusedDescriptors(Listener listener) throws Exception {
        List<Future<?>> workers = new ArrayList<>();
        for (Api api : List.of(Api.CHANNEL, Api.SELECTOR, Api.SOCKET, Api.TIMED_SOCKET)) {
            Random random = new Random(api.name().hashCode());
            workers.add(background(() -> {
                for (int i = 0; i < Integer.getInteger("connections", 150); i++) {
                    try (Link link = listener.connect(api)) {
                        link.sendLines(1 + random.nextInt(300));
                        LockSupport.parkNanos(random.nextInt(1_500_000));
                        link.sender.close();
                        link.receiveSentThenEnd();
                    }
                }
            }));
        }
        for (Future<?> worker : workers) {
            worker.get();
        }
    }

    /** More sockets hold bytes at once than there are buffers. */
    private static void manyBusyConnections(Listener listener) throws IOException {
        List<Link> links = new ArrayList<>();
        for (int i = 0; i < 400; i++) {
            links.add(listener.connect());
        }
        for (int round = 0; round < 3; round++) {
            for (Link link : links) {
                link.sendLines(20);
            }
        }
        for (Link link : links) {
            link.sender.close();
            link.receiveSentThenEnd();
            link.close();
        }
    }
}
