package dev.systally.runtime.cure.outbound;

import dev.systally.runtime.cure.Reason;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The lock around what one socket holds, and the flushes that any thread may make under it. A close takes the lock before
 * the descriptor's number is given up, which is why no flush can reach another socket.
 *
 * <p>The lock is never held for long. It is released by a store and not by a call, which a stack overflow could prevent.
 * It is no monitor, so holding it pins no virtual thread.
 */
public abstract class Holder {
    protected static final AtomicIntegerFieldUpdater<Holder> LOCKED =
            AtomicIntegerFieldUpdater.newUpdater(Holder.class, "locked");

    /** About as long as a flush takes. */
    private static final int SPINS = 2000;

    private static final long NAP_NANOS = 100_000;

    /** The holder may be a virtual thread with no carrier to run on, for as long as those who wait for it keep theirs. */
    private static final long BYSTANDER_PATIENCE_NANOS = 1_000_000_000;

    /**
     * JDK 21 lends a gathering call its carrier thread's iovecs. If a virtual thread unmounted in the middle, the next
     * would overwrite them, and its bytes would go to this socket. From 24 on the lock's holder can itself unmount, at a
     * monitor, so there a waiter must give up its carrier.
     */
    private static final boolean CARRIER_OWNS_IOVECS = Runtime.version().feature() < 24;

    protected volatile int locked;

    private final Holders all;

    protected Holder(Holders all) {
        this.all = all;
    }

    protected abstract boolean holds();

    /** Whether it holds them in this buffer. */
    protected abstract boolean isIn(int slot);

    /** Whether what it holds was left by a flush. */
    protected abstract boolean fellShort();

    /** When the timer should flush. */
    protected abstract long due();

    /** The request whose writes these are, if they are one's. */
    protected abstract @Nullable Object request();

    /** Sends what the kernel has room for, if anything is held. The caller has the lock. */
    protected abstract void attempt(Reason reason);

    protected abstract boolean isOnVirtualThread();

    /** Sleeps for a millisecond, without unmounting and without the descriptor, which may be closed meanwhile. */
    protected abstract void nap();

    protected final boolean tryLock() {
        return LOCKED.compareAndSet(this, 0, 1);
    }

    protected final void lock() {
        lockWithin(Long.MAX_VALUE);
    }

    private boolean lockWithin(long nanos) {
        for (int spins = 0; spins < SPINS; spins++) {
            if (locked == 0 && tryLock()) {
                return true;
            }
            Thread.onSpinWait();
        }
        long start = System.nanoTime();
        while (System.nanoTime() - start < nanos) {
            awaitRelease(start, nanos);
            if (tryLock()) {
                return true;
            }
        }
        return false;
    }

    private void awaitRelease(long start, long nanos) {
        if (CARRIER_OWNS_IOVECS && isOnVirtualThread()) {
            nap();
            return;
        }
        do {
            LockSupport.parkNanos(NAP_NANOS);
        } while (locked != 0 && System.nanoTime() - start < nanos);
        // That may have used up a wake-up meant for the application. One too many is allowed; one too few is a hang.
        LockSupport.unpark(Thread.currentThread());
    }

    /** Flushes, unless another thread is at it. If that one is adding instead, the timer will come. */
    public final void flushIfFree(Reason reason) {
        if (holds() && tryLock()) {
            try {
                attempt(reason);
            } finally {
                locked = 0;
            }
        }
    }

    /** The same, for whoever found this among the owners of the buffers. */
    final void visit(int slot, Reason reason) {
        for (int spins = 0; !tryLock(); spins++) {
            if (spins == SPINS) {
                return;
            }
            Thread.onSpinWait();
        }
        try {
            if (!isIn(slot)) {
                all.buffers.releaseIfOwned(slot, this);
            } else if (reason != Reason.TIMER || all.timer.isDue(this)) {
                attempt(reason);
            }
        } finally {
            locked = 0;
        }
    }

    /** Flushes before a call on something else. What a slow peer has left over holds up nobody. */
    public final void flushForAnother() {
        if (holds() && !fellShort() && lockWithin(BYSTANDER_PATIENCE_NANOS)) {
            try {
                attempt(Reason.ACKNOWLEDGE);
            } finally {
                locked = 0;
            }
        }
    }

    /** Makes one attempt, and returns whether nothing is left. */
    public final boolean flush(Reason reason) {
        if (!holds()) {
            return true;
        }
        lock();
        try {
            attempt(reason);
            return !holds();
        } finally {
            locked = 0;
        }
    }

    /** Flushes, and waits until nothing is left. */
    public final void deliver(Reason reason) {
        while (!flush(reason)) {
            nap();
        }
    }
}
