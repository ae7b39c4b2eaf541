package dev.systally.tests.datagrams;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** A receiver on loopback whose calls no cure sees, as if it were another process. */
final class Inbox {
    /** The agent takes a thread of such a name for its own. */
    private static final ExecutorService OUTSIDE = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "systally-outside");
        thread.setDaemon(true);
        return thread;
    });

    final InetSocketAddress address;
    final List<String> received = new ArrayList<>();

    private final List<String> expected = new ArrayList<>();
    private final ByteBuffer buffer = ByteBuffer.allocate(65_536);
    private final DatagramChannel channel = DatagramChannel.open();

    Inbox(String host) throws IOException {
        channel.setOption(StandardSocketOptions.SO_RCVBUF, 1 << 20).configureBlocking(false);
        channel.bind(new InetSocketAddress(InetAddress.getByName(host), 0));
        address = (InetSocketAddress) channel.getLocalAddress();
    }

    static <T> T outside(Callable<T> task) throws Exception {
        return OUTSIDE.submit(task).get();
    }

    /** The mode comes on a moment after the JVM has started. */
    static void awaitAgent() throws InterruptedException {
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().equals("systally-datagram-start")) {
                thread.join();
            }
        }
    }

    static void check(boolean holds, String what) {
        if (!holds) {
            throw new AssertionError(what);
        }
    }

    /** Sends so many datagrams of several sizes, each unlike the others. */
    void burst(Way.Outlet outlet, int count) throws IOException {
        for (int i = 0; i < count; i++) {
            String text = "shop." + "x".repeat(39 - i % 40) + ":" + (100_000 + expected.size()) + "|c";
            outlet.send(text.getBytes(StandardCharsets.US_ASCII));
            expected.add(text);
        }
    }

    /** How many of those have not arrived. */
    int missing() throws Exception {
        return outside(() -> {
            while (channel.receive(buffer.clear()) != null) {
                received.add(StandardCharsets.US_ASCII.decode(buffer.flip()).toString());
            }
            return expected.size() - received.size();
        });
    }

    /** A busy kernel may deliver on loopback after the call has returned. */
    void await(int count) throws Exception {
        long start = System.nanoTime();
        for (missing(); received.size() < count; missing()) {
            check(System.nanoTime() - start < TimeUnit.SECONDS.toNanos(20), received.size() + " arrived of " + count);
            Thread.sleep(1);
        }
    }

    void checkWhole() throws Exception {
        await(expected.size());
        check(received.equals(expected), "expected " + expected + ", and got " + received);
    }

    /** Leaves datagrams held. A pause of a busy machine can end a run, so it may take several tries. */
    void hold(Way.Outlet outlet) throws Exception {
        for (int tries = 0; tries < 20; tries++) {
            burst(outlet, 20);
            if (missing() > 1) {
                return;
            }
        }
        check(false, "nothing was held");
    }

    void close() throws Exception {
        outside(() -> {
            channel.close();
            return null;
        });
    }
}
