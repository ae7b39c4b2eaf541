package dev.systally.runtime.cure.socket;

import dev.systally.runtime.cure.BatchCounts;
import java.io.FileDescriptor;
import java.io.IOException;
import java.net.SocketException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What has gone wrong with one socket's flushes, if anything, and whether the application has heard. */
final class SocketFailure {
    volatile @Nullable IOException cause;

    private final SocketKernel kernel;
    private final BatchCounts counts;

    /** Whether it cost writes that had returned. */
    private volatile boolean lost;

    private volatile boolean told;

    /** The size of the last batch, while nothing that came after it has shown that its peer was still there. */
    private volatile int inDoubt;

    SocketFailure(SocketKernel kernel, BatchCounts counts) {
        this.kernel = kernel;
        this.counts = counts;
    }

    void lose(int bytes) {
        lost = true;
        counts.lost(bytes);
        counts.whyNot = "a flush failed, as when the peer has gone";
    }

    void doubt(int bytes) {
        if (inDoubt != bytes) {
            inDoubt = bytes;
        }
    }

    /**
     * A peer that has closed takes one more write, and answers it with a reset that fails the next. Where a batch was
     * that one write, its second would have failed. The kernel's error is then EPIPE, as it is for every later try; a
     * peer that reset the connection of its own accord, perhaps having read everything, gives ECONNRESET first.
     */
    void check(FileDescriptor socket) {
        int bytes = inDoubt;
        if (bytes == 0 || cause != null) {
            return;
        }
        inDoubt = 0;
        try {
            if ((kernel.pollForRoom(socket, 0) & SocketKernel.POLLERR) != 0) {
                kernel.sendNothing(socket);
            }
        } catch (IOException first) {
            cause = first;
            if (failsAgainAlike(socket, first)) {
                lose(bytes);
            }
        }
    }

    /** The JDK gives an error's text and not its number, and the text depends on the locale. */
    private boolean failsAgainAlike(FileDescriptor socket, IOException first) {
        try {
            kernel.sendNothing(socket);
            return false;
        } catch (IOException again) {
            return Objects.equals(first.getMessage(), again.getMessage());
        }
    }

    /** Whether writes that returned were refused, and the application has not heard. */
    boolean isOwed() {
        return lost && !told;
    }

    /** The kernel reports a reset once, so this includes one that cost no write. */
    boolean isUntold() {
        return cause != null && !told;
    }

    /** Throws it, if there is one. Every write after a failed flush must fail, or the stream would have a hole. */
    void tell(SocketThread thread) throws IOException {
        IOException failure = cause;
        if (failure != null) {
            IOException thrown = forCaller(failure);
            if (thread.closing) {
                thread.failed = this;
            } else {
                told = true;
            }
            throw thrown;
        }
    }

    /** A new exception, with the caller's stack, of the type that every socket API may throw. */
    static IOException forCaller(IOException cause) {
        try {
            SocketException failure = new SocketException(cause.getMessage());
            failure.initCause(cause);
            return failure;
        } catch (VirtualMachineError e) {
            return cause;
        }
    }
}
