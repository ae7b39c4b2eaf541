package dev.systally.runtime.cure.outbound;

import dev.systally.runtime.cure.Reason;
import dev.systally.runtime.jvm.Faults;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Flushes what has been held for the whole delay, and what an earlier flush left. While batches keep coming it wakes at
 * least once in each delay, so starting one costs no syscall. Otherwise it sleeps.
 */
public final class SocketTimer implements Runnable {
    public static final long FOREVER = Long.MAX_VALUE;

    /** How soon to come back to a socket whose lock was taken. */
    private static final long BUSY_NANOS = 250_000;

    /** While anything is held, {@link #hurry} is noticed within this time. */
    private static final long LONGEST_NAP_NANOS = 10_000_000;

    /** Set by a thread that has no stack left to flush with, and cleared when all has been flushed for it. */
    public volatile boolean hurry;

    // Nothing is held while it is asleep and no batch has made it active, or once it has stopped.
    public volatile boolean active;
    public volatile boolean asleep = true;
    public volatile boolean stopped;

    private final OutboundKernel kernel;
    private final BufferPool buffers;
    private final long delay;
    private volatile @Nullable Thread thread;

    SocketTimer(OutboundKernel kernel, BufferPool buffers, long delay) {
        this.kernel = kernel;
        this.buffers = buffers;
        this.delay = delay;
    }

    /** Follows the claim of a buffer. */
    public void expectBatch() {
        if (!active) {
            active = true;
        }
        if (asleep) {
            reschedule();
        }
    }

    public void reschedule() {
        LockSupport.unpark(thread);
    }

    /** A little early is good enough, so that one waking serves several sockets. */
    boolean isDue(Holder owner) {
        return owner.due() - kernel.nanoTime() <= delay / 4;
    }

    @Override
    public void run() {
        thread = Thread.currentThread();
        while (!stopped) {
            asleep = false;
            boolean wasActive = active;
            active = false;
            if (hurry) {
                flushAll();
                hurry = false;
            }
            long wait = flush(Reason.TIMER);
            if (wasActive || wait != FOREVER) {
                sleep(Math.min(wait, Math.min(delay, LONGEST_NAP_NANOS)));
            } else {
                asleep = true;
                if (!active && !stopped) {
                    sleep(FOREVER);
                }
            }
        }
    }

    private void flushAll() {
        for (int slot = 0; slot < buffers.end(); slot++) {
            Holder owner = buffers.owner(slot);
            try {
                if (owner != null) {
                    owner.flush(Reason.ORDER);
                }
            } catch (RuntimeException | Error e) {
                Faults.add(e);
            }
        }
    }

    /** Flushes what is due, or for a stop everything. Returns the time until the next batch is due. */
    public long flush(Reason reason) {
        for (int slot = 0; slot < buffers.end(); slot++) {
            Holder owner = buffers.owner(slot);
            try {
                if (owner != null && (reason != Reason.TIMER || isDue(owner))) {
                    owner.visit(slot, reason);
                }
            } catch (RuntimeException | Error e) {
                // The timer must outlive a full heap.
                Faults.add(e);
            }
        }
        long wait = FOREVER;
        long now = kernel.nanoTime();
        for (int slot = 0; slot < buffers.end(); slot++) {
            Holder owner = buffers.owner(slot);
            if (owner != null) {
                long left = owner.due() - now;
                wait = Math.min(wait, left > 0 ? left : BUSY_NANOS);
            }
        }
        return wait;
    }

    void stop() {
        stopped = true;
        reschedule();
    }

    /** For our own threads. An application that interrupts every thread must not set them spinning. */
    public static void sleep(long nanos) {
        Thread.interrupted();
        if (nanos == FOREVER) {
            LockSupport.park();
        } else {
            LockSupport.parkNanos(nanos);
        }
    }
}
