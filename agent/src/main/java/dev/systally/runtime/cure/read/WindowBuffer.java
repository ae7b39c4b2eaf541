package dev.systally.runtime.cure.read;

import dev.systally.runtime.jvm.Platform;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * The memory of a window. A few serve the whole process, and are never freed: a thread may look at a byte before it
 * knows whether the window is still fresh. Nobody waits for one; with none free, a read goes straight through.
 */
final class WindowBuffer {
    static final int BYTES = 64 << 10;

    private static final AtomicIntegerFieldUpdater<WindowBuffer> LOCKED =
            AtomicIntegerFieldUpdater.newUpdater(WindowBuffer.class, "locked");
    private static final WindowBuffer[] ALL = new WindowBuffer[8];

    static {
        for (int i = 0; i < ALL.length; i++) {
            ALL[i] = new WindowBuffer();
        }
    }

    /** Released by a store and not by a call, for which a stack overflow might leave no room. */
    volatile int locked;

    long address;

    /** The first free one, which is likely in the cache. */
    static @Nullable WindowBuffer claim() {
        for (WindowBuffer buffer : ALL) {
            if (buffer.tryLock()) {
                return buffer;
            }
        }
        return null;
    }

    @ForceInline
    boolean tryLock() {
        return LOCKED.compareAndSet(this, 0, 1);
    }

    @ForceInline
    void unlock() {
        LOCKED.lazySet(this, 0);
    }

    void allocateOnce() {
        if (address == 0) {
            address = Platform.get().allocate(BYTES);
        }
    }
}
