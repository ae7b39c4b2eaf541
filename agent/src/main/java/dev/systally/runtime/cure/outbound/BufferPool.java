package dev.systally.runtime.cure.outbound;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A fixed number of native buffers, each made on first use. A socket has one only while it holds bytes, so the list of
 * their owners is also the list of all that is waiting to be flushed.
 */
public final class BufferPool {
    public static final int NONE = -1;

    // These lie outside the heap and the limit for direct buffers. With none free, writes go straight out.
    private static final int MOST_BYTES = 16 << 20;
    private static final int MOST_BUFFERS = 256;
    private static final int LARGEST = 1 << 20;

    /** The most bytes that one holds. */
    public final int size;

    private final OutboundKernel kernel;
    private final AtomicReferenceArray<@Nullable Holder> owners;
    private final long[] addresses;
    private final AtomicInteger everUsed = new AtomicInteger();
    private volatile boolean closed;

    BufferPool(OutboundKernel kernel, int wantedSize) {
        this.kernel = kernel;
        size = Math.min(wantedSize, LARGEST);
        addresses = new long[Math.min(MOST_BUFFERS, MOST_BYTES / size)];
        owners = new AtomicReferenceArray<>(addresses.length);
        // Linking this takes heap, which a flush must do without.
        release(0);
    }

    /** Returns the lowest free slot, or {@link #NONE}. */
    public int claim(Holder owner) {
        for (int slot = 0; slot < addresses.length && !closed; slot++) {
            if (owners.get(slot) != null) {
                continue;
            }
            everUsed.compareAndSet(slot, slot + 1);
            if (owners.compareAndSet(slot, null, owner)) {
                // Whoever closes the buffers looks at the owners afterwards, so one of us sees the other.
                if (!closed && allocate(slot)) {
                    return slot;
                }
                release(slot);
                break;
            }
        }
        return NONE;
    }

    private boolean allocate(int slot) {
        try {
            if (addresses[slot] == 0) {
                addresses[slot] = kernel.allocate(size);
            }
            return true;
        } catch (OutOfMemoryError | StackOverflowError e) {
            return false;
        }
    }

    public long address(int slot) {
        return addresses[slot];
    }

    public void release(int slot) {
        owners.set(slot, null);
    }

    /** Gives back a slot whose owner, which holds its own lock, lost track of it in a stack overflow. */
    void releaseIfOwned(int slot, Holder owner) {
        owners.compareAndSet(slot, owner, null);
    }

    /** No slot from this one on has an owner. */
    public int end() {
        return everUsed.get();
    }

    @Nullable
    public Holder owner(int slot) {
        return owners.get(slot);
    }

    /** No claim succeeds from now on. */
    void close() {
        closed = true;
    }

    /** Frees those that have no owner. Call it once, after {@link #close}. */
    void free() {
        for (int slot = 0; slot < end(); slot++) {
            if (owners.get(slot) == null && addresses[slot] != 0) {
                kernel.free(addresses[slot]);
            }
        }
    }
}
