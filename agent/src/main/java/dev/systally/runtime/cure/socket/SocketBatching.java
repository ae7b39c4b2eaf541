package dev.systally.runtime.cure.socket;

import dev.systally.runtime.cure.Reason;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** What the sockets share from one start of batching to its stop, and what is done to all of them at once. */
final class SocketBatching {
    private static final long LONGEST_PAUSE_NANOS = 64_000_000;

    final SocketKernel kernel;
    final long delay;
    final BufferPool buffers;
    final SocketTimer timer;
    final FlushWatchdog watchdog;

    /** Why no socket may hold anything more. */
    volatile @Nullable String refusal;

    SocketBatching(SocketKernel kernel, long delay, int size) {
        this.kernel = kernel;
        this.delay = delay;
        buffers = new BufferPool(kernel, size);
        timer = new SocketTimer(kernel, buffers, delay);
        watchdog = new FlushWatchdog(kernel, buffers);
    }

    boolean holdsAny() {
        for (int slot = 0; slot < buffers.end(); slot++) {
            if (buffers.owner(slot) != null) {
                return true;
            }
        }
        return false;
    }

    /**
     * Precedes a call that could tell someone that earlier writes were made, whichever thread made them. Two requests
     * have no order between them, so a busy server's responses do not cut each other's batches short.
     */
    void flushOthers(@Nullable Outbox own, @Nullable Object request) {
        for (int slot = 0; slot < buffers.end(); slot++) {
            Outbox owner = buffers.owner(slot);
            if (owner != null && owner != own) {
                Object theirs = owner.unsent.request;
                if (request == null || theirs == null || theirs == request) {
                    owner.flushForAnother();
                }
            }
        }
    }

    /** Precedes a call that could be a write to any socket, so it waits for what a slow peer has left over. */
    void deliverAll() {
        for (int slot = 0; slot < buffers.end(); slot++) {
            Outbox owner = buffers.owner(slot);
            while (owner != null && !owner.flush(Reason.ORDER)) {
                owner.awaitPeer();
            }
        }
    }

    /** Holds nothing from now on, and returns whether all was delivered in this time. */
    boolean drain(long patienceNanos) {
        buffers.close();
        long start = System.nanoTime();
        for (long wait = timer.flush(Reason.STOP); wait != SocketTimer.FOREVER; wait = timer.flush(Reason.STOP)) {
            if (System.nanoTime() - start > patienceNanos) {
                return false;
            }
            LockSupport.parkNanos(Math.min(wait, LONGEST_PAUSE_NANOS));
        }
        return true;
    }

    /** Call it once, when nothing is held. */
    void stop() {
        timer.stop();
        watchdog.stop();
        buffers.free();
    }
}
