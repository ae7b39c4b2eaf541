package dev.systally.runtime.cure.datagram;

import dev.systally.runtime.cure.FakeMemory;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** UDP as Linux has it: a socket's pending error fails one call, and sendmmsg reports only its first datagram's error. */
final class FakeDatagramKernel extends DatagramKernel {
    /** The port that a datagram with no address goes to. */
    static final int PEER = 1;

    /** Each datagram that left, as its port, a colon and its text. */
    final List<String> wire = new ArrayList<>();

    /** The error that a datagram to each of these ports fails with. */
    final Map<Integer, Integer> errors = new HashMap<>();

    final Set<Integer> connected = new HashSet<>();

    long now = 1_000_000_000_000L;
    int syscalls;
    int sendBuffer = 212_992;
    int largest = 65_507;

    /** How many more datagrams the send buffer takes, whatever it says when it is asked. A nap frees five. */
    int room = Integer.MAX_VALUE;

    int pendingError;

    /** How many of the next datagrams are answered with an unreachable port. */
    int unreachable;

    private final FakeMemory memory = FakeMemory.INSTANCE;

    /** Returns 0, or the error. */
    int take(int port, String text) {
        int error = pendingError;
        pendingError = 0;
        error = error != 0 ? error : errors.getOrDefault(port, text.length() > largest ? EMSGSIZE : 0);
        if (error != 0 || room == 0) {
            return error != 0 ? error : EAGAIN;
        }
        room--;
        wire.add(port + ":" + text);
        if (unreachable > 0) {
            unreachable--;
            pendingError = ECONNREFUSED;
        }
        return 0;
    }

    @Override
    long send(int socket, long headers, int count) {
        syscalls++;
        for (int i = 0; i < count; i++) {
            long header = headers + 64L * i;
            long name = memory.getLong(header);
            long iovec = memory.getLong(header + 16);
            byte[] bytes = new byte[(int) memory.getLong(iovec + 8)];
            memory.copy(memory.getLong(iovec), bytes, 0, bytes.length);
            int port = name == 0 ? PEER : Character.reverseBytes((char) (memory.getLong(name) >>> 16));
            int error = take(port, new String(bytes, StandardCharsets.US_ASCII));
            if (error != 0) {
                return i > 0 ? i : -error;
            }
        }
        return count;
    }

    @Override
    int family(int socket) {
        syscalls++;
        return PeerAddress.IPV4;
    }

    @Override
    int sendBuffer(int socket) {
        syscalls++;
        return sendBuffer;
    }

    @Override
    int queued(int socket) {
        syscalls++;
        return room == 0 ? sendBuffer : 0;
    }

    @Override
    boolean isConnected(int socket) {
        return connected.contains(socket);
    }

    @Override
    void nap() {
        room += 5;
    }

    @Override
    protected long nanoTime() {
        return now;
    }

    @Override
    protected long allocate(int bytes) {
        return memory.allocate(bytes);
    }

    @Override
    protected void free(long buffer) {}
}
