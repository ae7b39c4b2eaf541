package dev.systally.runtime.cure.socket;

import dev.systally.runtime.fd.Descriptor;
import java.io.FileDescriptor;
import java.io.IOException;

/**
 * How many bytes the kernel is known to have room for. No more than that is ever held, so a flush does not have to wait
 * for the peer: not at a close, not at exit, and not on the timer's thread.
 *
 * <p>Linux calls a TCP socket writable when a third of its send buffer is free, and a Unix domain socket when three
 * quarters are. We take a sixth, since the buffer also pays for the kernel's bookkeeping. Only writes use room up.
 */
final class SendSpace {
    /** What the kernel may charge for a write, besides its bytes. */
    private static final int OVERHEAD = 1024;

    /** Less than a segment, which a writable socket takes whatever its limits. */
    private static final int LEAST = 512;

    /** A blocking writer that has caught up with its reader waits this long for it, once, before it writes through. */
    private static final int PATIENCE_MILLIS = 10;

    private static final int WRITES_BETWEEN_POLLS = 64;

    /** The kernel grows the send buffer as the connection speeds up. */
    private static final int POLLS_BETWEEN_SIZINGS = 16;

    /** Whether a close discards what is not yet sent, or vouches for it. Either way it must be in the kernel by then. */
    boolean lingers;

    private final SocketKernel kernel;
    private long known;
    private int whenWritable;
    private int untilSizing;
    private int untilPoll;
    private boolean optionsKnown;
    private boolean keptUp;

    SendSpace(SocketKernel kernel) {
        this.kernel = kernel;
    }

    /** Room for a batch of up to {@code most} bytes, or 0. It may make syscalls and wait, so hold no lock. */
    int forBatch(Descriptor descriptor, FileDescriptor socket, int length, int most) {
        if (known < length || known < Math.min(most, whenWritable) / 2) {
            if (--untilPoll > 0) {
                return 0;
            }
            boolean mayWait = keptUp && descriptor.seenOpening && !descriptor.nonBlocking;
            try {
                known = ask(socket, mayWait ? PATIENCE_MILLIS : 0);
            } catch (IOException e) {
                // The application's own write will meet the same failure.
                known = 0;
            }
            keptUp = known >= length;
            untilPoll = keptUp ? 0 : WRITES_BETWEEN_POLLS;
        }
        return known < length ? 0 : (int) Math.min(known, most);
    }

    private int ask(FileDescriptor socket, int millis) throws IOException {
        if (!optionsKnown) {
            lingers = kernel.lingers(socket);
            optionsKnown = true;
        }
        if (lingers || kernel.pollForRoom(socket, millis) != SocketKernel.POLLOUT) {
            return 0;
        }
        if (--untilSizing <= 0) {
            whenWritable = whenWritable(socket);
            untilSizing = POLLS_BETWEEN_SIZINGS;
        }
        return whenWritable;
    }

    /** The room at this moment, from the kernel alone. A socket that has failed has room, so that a write finds out. */
    int now(FileDescriptor socket) {
        try {
            return kernel.pollForRoom(socket, 0) == 0 ? 0 : Math.max(LEAST, whenWritable(socket));
        } catch (IOException | OutOfMemoryError e) {
            return LEAST;
        }
    }

    private int whenWritable(FileDescriptor socket) throws IOException {
        return Math.min(kernel.sendBuffer(socket) / 3, kernel.unsentAllowance(socket));
    }

    boolean fits(long bytes) {
        return bytes <= known;
    }

    void spend(long bytes) {
        known -= bytes + OVERHEAD;
    }

    /** Follows a write that fell short, or one of unknown size. A limit may have been lowered where no hook saw it. */
    void forget() {
        known = 0;
        untilSizing = 0;
    }

    void optionChanged() {
        forget();
        untilPoll = 0;
        optionsKnown = false;
    }
}
