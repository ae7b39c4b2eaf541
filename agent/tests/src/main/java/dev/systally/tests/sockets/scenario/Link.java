package dev.systally.tests.sockets.scenario;

import static dev.systally.tests.sockets.scenario.Scenarios.check;

import java.io.Closeable;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Both ends of a connection. Each byte sent depends on the link and on its place in the stream, so the peer notices
 * one that is lost, repeated, out of order or meant for another connection.
 */
final class Link implements Closeable {
    static final int LINE = 16;

    final Sender sender;
    final SocketChannel peer;

    private final long salt = ThreadLocalRandom.current().nextLong();
    private final AtomicLong sent = new AtomicLong();
    private long received;

    Link(Sender sender, SocketChannel peer) {
        this.sender = sender;
        this.peer = peer;
    }

    /** How many bytes have been taken from the stream, to be written. */
    long sent() {
        return sent.get();
    }

    /** The next bytes of the stream, which the caller must write. */
    ByteBuffer next(int length) {
        byte[] bytes = new byte[length];
        long at = sent.getAndAdd(length);
        for (int i = 0; i < length; i++) {
            bytes[i] = byteAt(at + i);
        }
        return ByteBuffer.wrap(bytes);
    }

    void send(int length) throws IOException {
        sender.write(next(length));
    }

    void sendLines(int count) throws IOException {
        for (int i = 0; i < count; i++) {
            send(LINE);
        }
    }

    /** Reads and checks up to {@code length} bytes at the peer; fewer only if the stream ends. */
    long receive(long length) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(length, 65_536));
        long left = length;
        while (left > 0) {
            int count = peer.read(buffer.clear().limit((int) Math.min(left, buffer.capacity())));
            if (count < 0) {
                break;
            }
            byte[] bytes = buffer.array();
            for (int i = 0; i < count; i++, received++) {
                if (bytes[i] != byteAt(received)) {
                    throw new AssertionError("wrong byte at " + received);
                }
            }
            left -= count;
        }
        return length - left;
    }

    /** Waits until everything sent so far has reached the peer. */
    void receiveSent() throws IOException {
        long missing = sent() - received;
        check(receive(missing) == missing, "the stream ended after " + received + " of " + sent() + " bytes");
    }

    /** Reads to the end of the stream, and returns its whole length. */
    long receiveToEnd() throws IOException {
        receive(Long.MAX_VALUE);
        return received;
    }

    void receiveSentThenEnd() throws IOException {
        check(receiveToEnd() == sent(), "received " + received + " of " + sent() + " bytes");
    }

    void reply() throws IOException {
        peer.write(ByteBuffer.wrap(new byte[] {1}));
    }

    /** Whether all that was sent is at the peer already. Asking would flush, so it is asked from outside. */
    boolean hasArrived() throws Exception {
        boolean[] arrived = new boolean[1];
        Scenarios.outside(() -> arrived[0] = peer.socket().getInputStream().available() == sent() - received);
        return arrived[0];
    }

    /** The peer resets the connection, or reads what has come and closes. */
    void dropPeer(boolean reset) throws Exception {
        Scenarios.outside(() -> {
            if (reset) {
                peer.setOption(StandardSocketOptions.SO_LINGER, 0);
            } else {
                receive(peer.socket().getInputStream().available());
            }
            peer.close();
        });
    }

    private byte byteAt(long position) {
        long mixed = (position + salt) * 0x9E3779B97F4A7C15L;
        return (byte) (mixed >>> 56 ^ mixed >>> 29);
    }

    @Override
    public void close() throws IOException {
        sender.close();
        peer.close();
    }
}
