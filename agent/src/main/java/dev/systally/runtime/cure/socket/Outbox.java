package dev.systally.runtime.cure.socket;

import dev.systally.runtime.cure.Reason;
import dev.systally.runtime.hook.Call;
import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The lock around one socket's {@link UnsentBytes}, and each thing that is done under it. A close takes the lock before the
 * descriptor's number is given up, which is why no flush can reach another connection.
 *
 * <p>The lock is never held for long, since the {@link FlushWatchdog} cuts short a flush that blocks. It is released by a
 * store and not by a call, which a stack overflow could prevent. It is no monitor, so holding it pins no virtual thread.
 */
final class Outbox {
    private static final AtomicIntegerFieldUpdater<Outbox> LOCKED =
            AtomicIntegerFieldUpdater.newUpdater(Outbox.class, "locked");

    /** About as long as a flush takes. */
    private static final int SPINS = 2000;

    private static final long NAP_NANOS = 100_000;
    private static final int POLL_MILLIS = 50;

    /** The holder may be a virtual thread with no carrier to run on, for as long as those who wait for it keep theirs. */
    private static final long BYSTANDER_PATIENCE_NANOS = 1_000_000_000;

    /**
     * JDK 21 lends a gathering call its carrier thread's iovecs. If a virtual thread unmounted in the middle, the next
     * would overwrite them, and its bytes would go to this socket. From 24 on the lock's holder can itself unmount, at a
     * monitor, so there a waiter must give up its carrier.
     */
    private static final boolean CARRIER_OWNS_IOVECS = Runtime.version().feature() < 24;

    private static final FileDescriptor NO_SOCKET = new FileDescriptor();

    final UnsentBytes unsent;

    private final SocketBatching batching;
    private volatile int locked;

    /** Whether the socket was closed or shut down for writing. */
    private boolean ended;

    /** Whether the descriptor's number may be another's. */
    private boolean closed;

    Outbox(SocketBatching batching, UnsentBytes unsent) {
        this.batching = batching;
        this.unsent = unsent;
    }

    private boolean tryLock() {
        return LOCKED.compareAndSet(this, 0, 1);
    }

    private void lock() {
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
        if (CARRIER_OWNS_IOVECS && batching.kernel.signalId() == 0) {
            // A poll of no descriptor sleeps without unmounting.
            awaitRoom(NO_SOCKET, 1);
            return;
        }
        do {
            LockSupport.parkNanos(NAP_NANOS);
        } while (locked != 0 && System.nanoTime() - start < nanos);
        // That may have used up a wake-up meant for the application. One too many is allowed; one too few is a hang.
        LockSupport.unpark(Thread.currentThread());
    }

    private void awaitRoom(FileDescriptor socket, int millis) {
        try {
            batching.kernel.pollForRoom(socket, millis);
        } catch (IOException e) {
            // The caller tries again.
        }
    }

    /** Starts a batch of at most {@code limit} bytes with this write. Returns false if no buffer is free. */
    boolean begin(SocketWrite write, int length, int limit, @Nullable Object request) {
        lock();
        try {
            return !ended && unsent.begin(this, limit, request) && unsent.add(write, length);
        } finally {
            locked = 0;
        }
    }

    /** Returns false if the write does not fit, or the batch has left or begun to. */
    boolean add(SocketWrite write, int length) {
        if (!tryLock()) {
            lock();
        }
        try {
            return unsent.add(write, length);
        } finally {
            locked = 0;
        }
    }

    /** Returns the bytes added: all that remain, or 0. On this path even the fence of a volatile store shows. */
    int offer(ByteBuffer source, int largest) {
        if (!tryLock()) {
            return 0;
        }
        int taken = 0;
        try {
            taken = unsent.add(source, largest);
            LOCKED.lazySet(this, 0);
        } catch (RuntimeException | Error e) {
            locked = 0;
        }
        return taken;
    }

    /** Flushes, unless another thread is at it. If that one is adding instead, the timer will come. */
    void flushIfFree(Reason reason) {
        if (unsent.holds() && tryLock()) {
            try {
                unsent.flush(reason);
            } finally {
                locked = 0;
            }
        }
    }

    /** The same, for whoever found this among the owners of the buffers. */
    void visit(int slot, Reason reason) {
        for (int spins = 0; !tryLock(); spins++) {
            if (spins == SPINS) {
                return;
            }
            Thread.onSpinWait();
        }
        try {
            if (!unsent.isIn(slot)) {
                batching.buffers.releaseIfOwned(slot, this);
            } else if (reason != Reason.TIMER || batching.timer.isDue(unsent)) {
                unsent.flush(reason);
            }
        } finally {
            locked = 0;
        }
    }

    /** Flushes before a call on something else. What a slow peer has left over holds up nobody. */
    void flushForAnother() {
        if (unsent.holds() && !unsent.fellShort() && lockWithin(BYSTANDER_PATIENCE_NANOS)) {
            try {
                unsent.flush(Reason.ACKNOWLEDGE);
            } finally {
                locked = 0;
            }
        }
    }

    /** Makes one attempt, and returns whether nothing is left. */
    boolean flush(Reason reason) {
        if (!unsent.holds()) {
            return true;
        }
        lock();
        try {
            unsent.flush(reason);
            return !unsent.holds();
        } finally {
            locked = 0;
        }
    }

    /** For a thread that has no claim on the descriptor, which may be closed meanwhile. */
    void awaitPeer() {
        awaitRoom(NO_SOCKET, 1);
    }

    /** Flushes, and learns whether the peer refused the last batch. */
    void settle(Reason reason) {
        lock();
        try {
            unsent.flush(reason);
            if (!closed) {
                unsent.confirm();
            }
        } finally {
            locked = 0;
        }
    }

    /**
     * Clears the way for a call that sends, as that call would: waiting on a blocking socket, and not on another.
     *
     * @param write null for a call that is not a plain write
     * @param large whether its own bytes may leave in the same syscall
     * @return how many of them did, or {@link Call#WOULD_BLOCK} if held bytes are still in the way
     */
    long flushBefore(@Nullable SocketWrite write, Reason reason, boolean large) throws IOException {
        while (true) {
            lock();
            try {
                if (!unsent.holds()) {
                    return 0;
                } else if (ended) {
                    throw SocketFailure.forCaller(new IOException("Broken pipe"));
                }
                SocketWrite rider = large && write != null && unsent.canCarry(write) ? write : null;
                unsent.send(reason, Integer.MAX_VALUE, rider);
                if (!unsent.holds()) {
                    return rider == null ? 0 : rider.rode;
                } else if ((write == null || !write.isAllOrNothing()) && !unsent.blocks()) {
                    return Call.WOULD_BLOCK;
                }
            } finally {
                locked = 0;
            }
            // The JDK keeps the descriptor's number until this call returns.
            awaitRoom(unsent.socket, POLL_MILLIS);
        }
    }

    /** Returns true if bytes are left, in which case the shutdown is made after them and the caller must skip it. */
    boolean shutdownOutput() {
        lock();
        try {
            ended = true;
            unsent.flush(Reason.CLOSE);
            unsent.confirm();
            unsent.shutsDownWhenSent = unsent.holds();
            return unsent.holds();
        } finally {
            locked = 0;
        }
    }

    /** After this, the descriptor's number is never used. With no other to be had for the rest, it waits for the peer. */
    void close() {
        while (true) {
            lock();
            try {
                ended = true;
                unsent.flush(Reason.CLOSE);
                if (!closed) {
                    unsent.confirm();
                }
                if (!unsent.holds() || unsent.outliveDescriptor()) {
                    closed = true;
                    return;
                }
            } finally {
                locked = 0;
            }
            awaitRoom(unsent.socket, POLL_MILLIS);
        }
    }
}
