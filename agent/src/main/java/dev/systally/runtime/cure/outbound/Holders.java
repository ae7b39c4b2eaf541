package dev.systally.runtime.cure.outbound;

import dev.systally.runtime.cure.Reason;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** What the sockets of one cure share from one start of batching to its stop, and what is done to all of them at once. */
public class Holders {
    private static final long LONGEST_PAUSE_NANOS = 64_000_000;

    public final long delay;
    public final BufferPool buffers;
    public final SocketTimer timer;

    /** Why no socket may hold anything more. */
    public volatile @Nullable String refusal;

    public Holders(OutboundKernel kernel, long delay, int size) {
        this.delay = delay;
        buffers = new BufferPool(kernel, size);
        timer = new SocketTimer(kernel, buffers, delay);
    }

    public boolean holdsAny() {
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
    public void flushOthers(@Nullable Holder own, @Nullable Object request) {
        for (int slot = 0; slot < buffers.end(); slot++) {
            Holder owner = buffers.owner(slot);
            if (owner != null && owner != own) {
                Object theirs = owner.request();
                if (request == null || theirs == null || theirs == request) {
                    owner.flushForAnother();
                }
            }
        }
    }

    /** Precedes a call that could be a write to any socket, so it waits for what a slow peer has left over. */
    void deliverAll() {
        for (int slot = 0; slot < buffers.end(); slot++) {
            Holder owner = buffers.owner(slot);
            if (owner != null) {
                owner.deliver(Reason.ORDER);
            }
        }
    }

    /** Holds nothing from now on, and returns whether all was delivered in this time. */
    public boolean drain(long patienceNanos) {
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
    public void stop() {
        timer.stop();
        buffers.free();
    }
}
