package dev.systally.runtime.cure.socket;

import dev.systally.runtime.cure.Reason;
import dev.systally.runtime.cure.outbound.Holder;
import dev.systally.runtime.hook.Call;
import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Each thing that is done to one stream's {@link UnsentBytes}, under its lock. The {@link FlushWatchdog} cuts short a flush
 * that blocks.
 */
final class Outbox extends Holder {
    private static final int POLL_MILLIS = 50;
    private static final FileDescriptor NO_SOCKET = new FileDescriptor();

    final UnsentBytes unsent;

    private final SocketBatching batching;

    /** Whether the socket was closed or shut down for writing. */
    private boolean ended;

    /** Whether the descriptor's number may be another's. */
    private boolean closed;

    Outbox(SocketBatching batching, UnsentBytes unsent) {
        super(batching);
        this.batching = batching;
        this.unsent = unsent;
    }

    @Override
    protected boolean holds() {
        return unsent.holds();
    }

    @Override
    protected boolean isIn(int slot) {
        return unsent.slot == slot;
    }

    @Override
    protected boolean fellShort() {
        return unsent.fellShort();
    }

    @Override
    protected long due() {
        return unsent.due;
    }

    @Override
    protected @Nullable Object request() {
        return unsent.request;
    }

    @Override
    protected void attempt(Reason reason) {
        unsent.flush(reason);
    }

    @Override
    protected boolean isOnVirtualThread() {
        return batching.kernel.signalId() == 0;
    }

    @Override
    protected void nap() {
        awaitRoom(NO_SOCKET, 1);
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
