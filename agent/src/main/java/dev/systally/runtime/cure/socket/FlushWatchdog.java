package dev.systally.runtime.cure.socket;

import dev.systally.runtime.cure.outbound.BufferPool;
import dev.systally.runtime.cure.outbound.SocketTimer;
import dev.systally.runtime.jvm.Faults;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Cuts short a flush that blocks, so that it gives back its socket's lock and, if it is the timer's, lets other sockets
 * have their turn. That takes a kernel that is short of memory, or a limit lowered where no hook saw it. The JDK has
 * no native that writes to a blocking socket without waiting, and changing the mode would disturb a reader.
 */
final class FlushWatchdog implements Runnable {
    /** A flush that blocks holds up other sockets for about two of these. */
    private static final long TICK_NANOS = 10_000_000;

    private final SocketKernel kernel;
    private final BufferPool buffers;
    private volatile @Nullable Thread thread;
    private volatile boolean active;
    private volatile boolean asleep;
    private volatile boolean stopped;

    /**
     * One socket's flush in progress. The flushing thread clears {@link #signalId} and then waits while
     * {@link #signalling}, so a thread that has moved on, or ended, is never signalled.
     */
    static final class Watch {
        volatile long signalId;

        /** Published by {@link #signalId}. */
        @Nullable
        Thread flusher;

        volatile boolean signalling;
        volatile boolean signalled;

        /** Whether the same flush was in progress a tick ago. */
        private volatile boolean seen;
    }

    FlushWatchdog(SocketKernel kernel, BufferPool buffers) {
        this.kernel = kernel;
        this.buffers = buffers;
    }

    void begin(Watch watch) {
        watch.seen = false;
        watch.flusher = Thread.currentThread();
        watch.signalId = kernel.signalId();
        if (!active) {
            active = true;
        }
        if (asleep) {
            LockSupport.unpark(thread);
        }
    }

    void stop() {
        stopped = true;
        LockSupport.unpark(thread);
    }

    @Override
    public void run() {
        thread = Thread.currentThread();
        while (!stopped) {
            active = false;
            boolean watching = look();
            SocketTimer.sleep(TICK_NANOS);
            if (!watching) {
                asleep = true;
                if (!active && !stopped) {
                    SocketTimer.sleep(SocketTimer.FOREVER);
                }
                asleep = false;
            }
        }
    }

    /** Returns whether any flush is in progress. */
    private boolean look() {
        boolean watching = false;
        for (int slot = 0; slot < buffers.end(); slot++) {
            Outbox owner = (Outbox) buffers.owner(slot);
            if (owner != null && owner.unsent.watch.signalId != 0) {
                watching = true;
                signalIfBlocked(owner.unsent.watch);
            }
        }
        return watching;
    }

    private void signalIfBlocked(Watch watch) {
        if (!watch.seen) {
            watch.seen = true;
            return;
        }
        watch.signalling = true;
        try {
            long id = watch.signalId;
            Thread flusher = watch.flusher;
            if (id != 0 && flusher != null) {
                watch.signalled = true;
                kernel.signal(flusher, id);
            }
        } catch (RuntimeException | Error e) {
            Faults.add(e);
        } finally {
            watch.signalling = false;
        }
    }
}
