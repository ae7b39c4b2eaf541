package dev.systally.runtime.cure.read;

import dev.systally.runtime.cure.Answers;
import dev.systally.runtime.cure.Cursor;
import dev.systally.runtime.hook.CountingRule;
import dev.systally.runtime.hook.Cure;
import dev.systally.runtime.hook.NativeMethod;
import dev.systally.runtime.jvm.Platform;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.concurrent.locks.LockSupport;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rule that no read returns bytes older than the last thing that this process heard from outside. Filling a
 * window is hearing, since the file may say that another is ready, so one window at most is fresh.
 */
final class ReadWindows implements Runnable {
    private static final AtomicReferenceFieldUpdater<ReadWindows, @Nullable ReadWindow> FRESH =
            AtomicReferenceFieldUpdater.newUpdater(ReadWindows.class, ReadWindow.class, "fresh");

    volatile @Nullable ReadWindow fresh;
    volatile boolean stopped;

    /** A little under the delay, to leave time for the wake-up. */
    private final long tickNanos;

    private final Thread timer = Platform.get().newThread("systally-read-timer", this);

    /** Whether a window has been filled since the last tick. */
    private volatile boolean busy;

    private volatile boolean asleep;

    ReadWindows(long delayNanos) {
        tickNanos = delayNanos - delayNanos / 10;
    }

    void start() {
        timer.setDaemon(true);
        timer.start();
    }

    @ForceInline
    void drop() {
        if (fresh != null) {
            fresh = null;
        }
    }

    /** Precedes the pread, so that whatever is heard meanwhile drops the window before it is there. */
    void expect(ReadWindow empty) {
        fresh = empty;
        if (!busy) {
            busy = true;
        }
        if (asleep) {
            asleep = false;
            LockSupport.unpark(timer);
        }
    }

    /** Another that was filled meanwhile may be older than what this one has just heard, so then neither stays. */
    void filled(ReadWindow empty, @Nullable ReadWindow full) {
        if (!FRESH.compareAndSet(this, empty, full) || stopped) {
            drop();
        }
    }

    /**
     * Answers a read if the window has all of it; else gives {@link Cure#LOOK}.
     *
     * @param cursor null for a read at a position of its own
     */
    @ForceInline
    long serve(
            ReadWindow window,
            @Nullable Cursor cursor,
            long position,
            NativeMethod method,
            @Nullable Object array,
            long at,
            long size) {
        if (position < window.start || size > window.end - position || size <= 0) {
            return Cure.LOOK;
        }
        long from = window.address + (position - window.start);
        if (method.rule == CountingRule.ONE_BYTE) {
            long value = Answers.give(method, null, 0, from, 1);
            // The buffer is filled again only after this window has ceased to be the fresh one.
            VarHandle.loadLoadFence();
            return fresh == window && take(window, cursor, position, 1) ? value : Cure.LOOK;
        }
        WindowBuffer buffer = window.buffer;
        if (!buffer.tryLock()) {
            return Cure.LOOK;
        }
        try {
            // The position moves last, so that a stack overflow takes no bytes from the stream.
            boolean served = fresh == window
                    && Answers.give(method, array, at, from, (int) size) > 0
                    && take(window, cursor, position, size);
            buffer.unlock();
            return served ? size : Cure.LOOK;
        } catch (RuntimeException | Error e) {
            buffer.locked = 0;
            throw e;
        }
    }

    @ForceInline
    private static boolean take(ReadWindow window, @Nullable Cursor cursor, long position, long size) {
        if (cursor != null && !cursor.move(position, position + size)) {
            return false;
        }
        window.handle.served++;
        window.handle.reached = position + size;
        return true;
    }

    /** While windows keep coming it ticks by itself, so readers need not wake it. */
    @Override
    public void run() {
        while (!stopped) {
            // An application may interrupt every thread that it can find, and then no park would wait.
            Thread.interrupted();
            busy = false;
            LockSupport.parkNanos(tickNanos);
            drop();
            asleep = true;
            if (!busy && fresh == null && !stopped) {
                LockSupport.park();
            }
            asleep = false;
        }
    }

    void stop() {
        stopped = true;
        drop();
        LockSupport.unpark(timer);
    }
}
