package dev.systally.runtime.cure.datagram;

/**
 * How much of one socket's send buffer is known to be free. Only this socket's datagrams fill it, so one question to the
 * kernel covers many of them. Datagrams that go straight out spend it with no lock: a lost update is at worst a flush
 * that falls short.
 */
final class DatagramSpace {
    /** The kernel charges for its own records too, and rounds each allocation up to a power of two. */
    private static final int OVERHEAD = 1280;

    /** With room for fewer, the question would cost too much of what a batch saves. */
    private static final int WORTH_ASKING = 16;

    /** Having found no room, it says no so many times before it asks again. */
    private static final int PATIENCE = 256;

    private final DatagramKernel kernel;
    private final int socket;
    private int buffer;
    private long free;
    private int refusalsLeft;

    DatagramSpace(DatagramKernel kernel, int socket) {
        this.kernel = kernel;
        this.socket = socket;
    }

    static long costOf(long length) {
        return OVERHEAD + 2 * length;
    }

    boolean has(long cost) {
        return cost <= free;
    }

    /** The same, asking the kernel if it must. What is held has been spent here, and the kernel has not seen it. */
    boolean finds(long cost, long held) {
        if (has(cost)) {
            return true;
        } else if (refusalsLeft > 0) {
            refusalsLeft--;
            return false;
        }
        free = ask() - held;
        if (free + held < WORTH_ASKING * cost) {
            free = 0;
            refusalsLeft = PATIENCE;
        }
        return has(cost);
    }

    /** Whether a lack of room may be why a flush has just fallen short. */
    boolean isTight() {
        return ask() < buffer / 2;
    }

    private long ask() {
        if (buffer <= 0) {
            buffer = kernel.sendBuffer(socket);
        }
        int queued = kernel.queued(socket);
        return queued < 0 ? 0 : (long) buffer - queued;
    }

    void spend(long cost) {
        free = Math.max(0, free - cost);
    }

    void forget() {
        buffer = 0;
        free = 0;
        refusalsLeft = 0;
    }
}
