package dev.systally.tests.sockets.scenario;

import static dev.systally.tests.sockets.scenario.Scenarios.awaitIn;
import static dev.systally.tests.sockets.scenario.Scenarios.background;
import static dev.systally.tests.sockets.scenario.Scenarios.check;

import dev.systally.tests.sockets.scenario.Scenarios.Scenario;
import java.io.FileDescriptor;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.Future;

/**
 * The kernel takes less than it had room for, as it does when it runs short of memory. These scenarios get there by
 * shrinking the send buffer where no hook sees it. They need a delay and a batch size that hold a whole run, and
 * {@code --add-opens java.base/sun.nio.ch=ALL-UNNAMED}.
 */
final class ShrunkBuffers {
    private static final int LINES = 300;
    private static final int LINE = 1000;
    private static final int SOL_SOCKET = 1;
    private static final int SO_SNDBUF = 7;
    private static final int IPPROTO_TCP = 6;
    private static final int TCP_NOTSENT_LOWAT = 25;

    static final Map<String, Scenario> ALL = Map.of(
            "shortFlushThenWrite", ShrunkBuffers::shortFlushThenWrite,
            "shortFlushThenClose", ShrunkBuffers::shortFlushThenClose,
            "shortFlushThenShutdown", ShrunkBuffers::shortFlushThenShutdown,
            "shortFlushThenTransfer", ShrunkBuffers::shortFlushThenTransfer,
            "blockingWriteIsWhole", ShrunkBuffers::blockingWriteIsWhole,
            "unsentLimitOption", listener -> fillAndFlush(listener, 16_384),
            "unsentLimit", listener -> fillAndFlush(listener, 0),
            "stuckNeighbour", ShrunkBuffers::stuckNeighbour);

    private ShrunkBuffers() {}

    private static void shortFlushThenWrite(Listener listener) throws Exception {
        try (Link link = overfilled(listener)) {
            SocketChannel channel = link.sender.channel();
            check(channel.read(ByteBuffer.allocate(1)) == 0, "bytes from nowhere");
            ByteBuffer line = link.next(LINE);
            check(channel.write(line) == 0, "a write was accepted behind a flush that fell short");
            Future<?> peer = background(link::receiveSent);
            link.sender.write(line);
            peer.get();
        }
    }

    private static void shortFlushThenClose(Listener listener) throws Exception {
        try (Link link = overfilled(listener)) {
            link.sender.close();
            try (Link heir = listener.connect()) {
                link.receiveSentThenEnd();
                heir.sender.close();
                heir.receiveSentThenEnd();
            }
        }
    }

    private static void shortFlushThenShutdown(Listener listener) throws Exception {
        try (Link link = overfilled(listener)) {
            link.sender.shutdownOutput();
            link.receiveSentThenEnd();
            link.reply();
            check(link.sender.read() == 1, "no reply");
        }
    }

    private static void shortFlushThenTransfer(Listener listener) throws Exception {
        try (Link link = overfilled(listener);
                FileChannel file = FlushPoints.fileOf(link.next(LINE))) {
            Future<?> peer = background(link::receiveSent);
            for (long at = 0; at < LINE; Thread.sleep(1)) {
                at += file.transferTo(at, LINE - at, link.sender.channel());
            }
            peer.get();
        }
    }

    /** A large write that rides with held bytes is cut short by the watchdog, and still returns only when done. */
    private static void blockingWriteIsWhole(Listener listener) throws Exception {
        listener.setReceiveBuffer(65_536);
        for (int pieces = 1; pieces <= 3; pieces += 2) {
            try (Link link = listener.connect()) {
                link.sendLines(FlushPoints.RUN);
                SocketChannel channel = link.sender.channel();
                shrink(channel);
                ByteBuffer[] large = new ByteBuffer[pieces];
                Arrays.setAll(large, i -> link.next(LINES * LINE / large.length + i));
                Thread writer = Thread.currentThread();
                Future<?> peer = background(() -> {
                    awaitIn(writer, "sendRest");
                    link.receiveSent();
                });
                long written = pieces == 1 ? channel.write(large[0]) : channel.write(large);
                check(!large[pieces - 1].hasRemaining(), "a blocking write returned after " + written + " bytes");
                peer.get();
            }
        }
    }

    /** Writes to a peer that is not reading until the socket refuses. Its caller checks that no flush fell short. */
    private static void fillAndFlush(Listener listener, int unsentLimit) throws Exception {
        listener.setReceiveBuffer(65_536);
        try (Link link = listener.connect()) {
            SocketChannel channel = link.sender.channel();
            if (unsentLimit > 0) {
                setUnseen(channel, IPPROTO_TCP, TCP_NOTSENT_LOWAT, unsentLimit);
            }
            long accepted = 0;
            for (int count = Link.LINE; count == Link.LINE; accepted += count) {
                count = channel.write(link.next(Link.LINE));
            }
            check(accepted < 500_000, "the limit on unsent bytes had no effect");
            link.sender.close();
            check(link.receiveToEnd() == accepted, "bytes that were accepted did not arrive");
        }
    }

    /** A socket whose flush fell short must not keep the next one waiting. */
    private static void stuckNeighbour(Listener listener) throws Exception {
        try (Link healthy = listener.connect();
                Link stuck = overfilled(listener);
                Selector selector = Selector.open()) {
            healthy.sendLines(200);
            selector.selectNow();
            background(healthy::receiveSent).get();
            background(stuck::receiveSent).get();
        }
    }

    private static Link overfilled(Listener listener) throws Exception {
        listener.setReceiveBuffer(65_536);
        Link link = listener.connect();
        link.sender.setNoDelay(true);
        for (int i = 0; i < LINES; i++) {
            link.send(LINE);
        }
        shrink(link.sender.channel());
        return link;
    }

    static void shrink(SocketChannel channel) throws ReflectiveOperationException {
        setUnseen(channel, SOL_SOCKET, SO_SNDBUF, 32_768);
    }

    private static void setUnseen(SocketChannel channel, int level, int option, int value)
            throws ReflectiveOperationException {
        Method setOption = Class.forName("sun.nio.ch.Net")
                .getDeclaredMethod(
                        "setIntOption0",
                        FileDescriptor.class,
                        boolean.class,
                        int.class,
                        int.class,
                        int.class,
                        boolean.class);
        setOption.setAccessible(true);
        Object descriptor =
                Class.forName("sun.nio.ch.SelChImpl").getMethod("getFD").invoke(channel);
        setOption.invoke(null, descriptor, false, level, option, value, false);
    }
}
