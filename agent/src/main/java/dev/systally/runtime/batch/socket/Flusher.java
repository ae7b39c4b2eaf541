package dev.systally.runtime.batch.socket;

import dev.systally.runtime.Faults;
import dev.systally.runtime.batch.Reason;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The timer: flushes what has been held for the whole delay, and what an earlier flush left. While batches keep coming
 * it wakes at least once in each delay, so starting one costs no syscall. Otherwise it sleeps.
 */
final class Flusher implements Runnable {
    static final long FOREVER = Long.MAX_VALUE;

    /** How soon to come back to a socket whose lock was taken. */
    private static final long BUSY_NANOS = 250_000;

    private static final long DRAIN_NANOS = 3_000_000_000L;
    private static final long DRAIN_STEP_NANOS = 1_000_000;

    final long delay;
    final Buffers buffers;
    final Watchdog watchdog;

    private volatile @Nullable Thread thread;
    private volatile boolean active;
    private volatile boolean asleep;
    private volatile boolean stopped;

    Flusher(long delay, int size) {
        this.delay = delay;
        buffers = new Buffers(size);
        watchdog = new Watchdog(buffers);
    }

    /** Follows the claim of a buffer. */
    void expectBatch() {
        if (!active) {
            active = true;
        }
        if (asleep) {
            reschedule();
        }
    }

    void reschedule() {
        LockSupport.unpark(thread);
    }

    /** A little early is good enough, so that one waking serves several sockets. */
    boolean isDue(Batch batch, long now) {
        return batch.due - now <= delay / 4;
    }

    @Override
    public void run() {
        thread = Thread.currentThread();
        while (!stopped) {
            boolean wasActive = active;
            active = false;
            long wait = flushDue();
            if (wasActive || wait <= delay) {
                sleep(Math.min(wait, delay));
            } else {
                asleep = true;
                if (!active) {
                    sleep(wait);
                }
                asleep = false;
            }
        }
    }

    /** Returns the time until the next batch is due. */
    private long flushDue() {
        long wait = FOREVER;
        for (int slot = 0; slot < buffers.end(); slot++) {
            Outbox owner = buffers.owner(slot);
            if (owner != null && isDue(owner.batch, System.nanoTime())) {
                visit(owner, slot, Reason.TIMER);
            }
        }
        // Flushing took time, so the clock is read again.
        long now = System.nanoTime();
        for (int slot = 0; slot < buffers.end(); slot++) {
            Outbox owner = buffers.owner(slot);
            if (owner != null) {
                long left = owner.batch.due - now;
                wait = Math.min(wait, left > 0 ? left : BUSY_NANOS);
            }
        }
        return wait;
    }

    /** The timer must outlive a full heap. */
    private static void visit(Outbox owner, int slot, Reason reason) {
        try {
            owner.visit(slot, reason);
        } catch (RuntimeException | Error e) {
            Faults.add(e);
        }
    }

    /** Ends all holding and flushes, within a time limit. Returns how many bytes it had to give up on. */
    long drain() {
        buffers.close();
        long deadline = System.nanoTime() + DRAIN_NANOS;
        while (!flushAll() && deadline - System.nanoTime() > 0) {
            LockSupport.parkNanos(DRAIN_STEP_NANOS);
        }
        long lost = 0;
        for (int slot = 0; slot < buffers.end(); slot++) {
            Outbox owner = buffers.owner(slot);
            lost += owner == null ? 0 : owner.abandon();
        }
        return lost;
    }

    private boolean flushAll() {
        boolean done = true;
        for (int slot = 0; slot < buffers.end(); slot++) {
            Outbox owner = buffers.owner(slot);
            if (owner != null) {
                visit(owner, slot, Reason.STOP);
                done &= buffers.owner(slot) == null;
            }
        }
        return done;
    }

    void stop() {
        stopped = true;
        reschedule();
        watchdog.stop();
    }

    /** For our own threads. An application that interrupts every thread must not set them spinning. */
    static void sleep(long nanos) {
        Thread.interrupted();
        if (nanos == FOREVER) {
            LockSupport.park();
        } else {
            LockSupport.parkNanos(nanos);
        }
    }
}
