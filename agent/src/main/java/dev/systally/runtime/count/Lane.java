package dev.systally.runtime.count;

import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Target;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * Counters of a cell that one thread has to itself, so that it needs no atomic instruction: each of those costs as much
 * as the rest of a hook. A lane stays with its cell for good, and passes from thread to thread with its counts in it.
 */
public final class Lane {
    @SuppressWarnings("unchecked")
    private static final AtomicReferenceFieldUpdater<Lane, @Nullable WeakReference<?>> OWNER =
            AtomicReferenceFieldUpdater.newUpdater(
                    Lane.class, (Class<WeakReference<?>>) (Class<?>) WeakReference.class, "owner");

    private static final Route RETIRED = new Route("", "", false);

    final Cell cell;
    final @Nullable Lane next;

    // The cell's key again, which saves the hook a dependent load.
    Route route;

    public final Target target;
    final Syscall syscall;

    /** Others read these without synchronising. A 64-bit JVM never tears a long, so they can only be a little behind. */
    final long[] counters = new long[Outcomes.COUNT];

    /** In place of the counter for them, which lies in another cache line than the sizes. */
    long bytes;

    /** Weak, so that the lanes of a thread that has ended come free. The collection that clears it orders its writes. */
    private volatile @Nullable WeakReference<?> owner;

    Lane(Cell cell, @Nullable Lane next, WeakReference<?> owner) {
        this.cell = cell;
        this.next = next;
        this.route = cell.route;
        this.target = cell.target;
        this.syscall = cell.syscall;
        this.owner = owner;
    }

    public boolean isFor(@Nullable Route otherRoute, Target otherTarget, Syscall otherSyscall) {
        return route == otherRoute && target == otherTarget && syscall == otherSyscall;
    }

    /** Counts one call. */
    public void add(int slot, long carried) {
        counters[slot]++;
        bytes += carried;
    }

    boolean claim(WeakReference<?> thread) {
        WeakReference<?> last = owner;
        return (last == null || last.get() == null) && OWNER.compareAndSet(this, last, thread);
    }

    /** Keeps the owner from finding it again. */
    void retire() {
        route = RETIRED;
    }

    void release() {
        owner = null;
    }
}
