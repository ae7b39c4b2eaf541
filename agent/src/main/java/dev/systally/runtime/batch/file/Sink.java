package dev.systally.runtime.batch.file;

import dev.systally.runtime.Call;
import dev.systally.runtime.NativeMethod;
import dev.systally.runtime.Platform;
import dev.systally.runtime.Rule;
import dev.systally.runtime.batch.Reason;
import dev.systally.runtime.batch.spool.Slot;
import java.io.FileDescriptor;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * One file or pipe, whichever handles lead to it, and the batch that it is waiting for.
 *
 * <p>It has two locks. A write that joins the batch takes only {@link #locked}, with one compare-and-set, and never
 * waits while it has it. Everything else takes the monitor first. So threads wait for a flush on the monitor, which
 * leaves their interrupt flag and park permit alone, and nothing parks while holding either. Both are released without
 * a call, for which a stack overflow might leave no room.
 */
@SuppressWarnings("ThreadPriorityCheck") // It yields to a thread that was preempted, since it may not park.
final class Sink {
    /** Linux keeps a pipe write whole only up to this; a longer flush could tear another process's line. */
    private static final int PIPE_BUF = 4096;

    private static final long LONGEST_WAIT_FOR_CALLS_NANOS = 10_000_000;
    private static final int MOST_FRUITLESS_WAITS = 5;
    private static final int SPINS_BEFORE_YIELD = 200;
    private static final AtomicIntegerFieldUpdater<Sink> LOCKED =
            AtomicIntegerFieldUpdater.newUpdater(Sink.class, "locked");

    final FileStatus file;

    /** The file's own answer, kept here for the hot path. */
    final boolean hasReader;

    /** Guarded by {@link Sinks}. */
    int handles;

    private final Batches batches;
    private final Eligibility eligibility;
    private final int capacity;
    private final int largestWrite;

    /** The application's own calls on the file that are in the kernel now, and may move its end or position. */
    private final AtomicInteger calls = new AtomicInteger();

    @SuppressWarnings("UnusedVariable") // LOCKED reads it.
    private volatile int locked;

    /** Whether there is a batch, or one is being begun. */
    private volatile boolean holding;

    /** Whether {@link #file} is still up to date, as far as this process knows. */
    private volatile boolean untouched = true;

    private @Nullable Batch batch;

    /** The batch, until its flush begins. */
    private @Nullable Batch open;

    private @Nullable Batch spare;
    private boolean refused;
    private int fruitlessWaits;

    Sink(FileStatus file, Batches batches, Eligibility eligibility) {
        this.file = file;
        this.hasReader = file.hasReader();
        this.batches = batches;
        this.eligibility = eligibility;
        this.capacity = file.isRegular() ? batches.capacity : Math.min(batches.capacity, PIPE_BUF);
        this.largestWrite = batches.largestWrite;
    }

    /** The hot path: adds a write to the batch, if that takes no waiting. */
    @ForceInline
    boolean tryJoin(
            Handle handle, NativeMethod method, @Nullable Object subject, @Nullable Object array, long at, long size) {
        if (!LOCKED.compareAndSet(this, 0, 1)) {
            return false;
        }
        try {
            boolean joined = join(handle, method, subject, array, at, size);
            LOCKED.lazySet(this, 0);
            return joined;
        } catch (RuntimeException | Error e) {
            locked = 0;
            throw e;
        }
    }

    private boolean join(Handle handle, Call call) {
        call.result = call.size;
        return join(handle, call.method, call.subject, call.object, call.at, call.size);
    }

    @ForceInline
    private boolean join(
            Handle handle, NativeMethod method, @Nullable Object subject, @Nullable Object array, long at, long size) {
        Batch joined = open;
        if (joined == null || joined.handle != handle || size <= 0 || size > largestWrite) {
            return false;
        }
        Slot slot = joined.slot;
        if (slot.length() + size > capacity || !isStillOpen(handle, subject)) {
            return false;
        }
        if (method.is(NativeMethod.TAKES_ARRAY) || method.rule == Rule.BYTES) {
            slot.add((byte[]) array, at, (int) size);
        } else {
            slot.add((byte) at);
        }
        joined.writes++;
        return true;
    }

    /** The stream may have been closed since the hook read its number, and the number given to this handle. */
    private static boolean isStillOpen(Handle handle, @Nullable Object subject) {
        return subject instanceof FileDescriptor
                && Platform.get().number((FileDescriptor) subject) == handle.descriptor.number;
    }

    boolean isHolding() {
        return holding;
    }

    /**
     * Holds a write, or flushes what must come before it.
     *
     * @param heat null if no batch may be begun with this write
     * @return whether it is held
     */
    synchronized boolean write(Handle handle, Call call, @Nullable Heat heat) throws IOException {
        lock();
        try {
            if (join(handle, call)) {
                return true;
            }
            Batch earlier = batch;
            boolean full = earlier != null && earlier.handle == handle && call.size <= largestWrite;
            flushLocked(full ? Reason.FULL : Reason.ORDER);
            handle.throwFailure();
            if (heat != null && heat.admits() && begin(handle, call, heat) && join(handle, call)) {
                return true;
            }
            flushLocked(Reason.ORDER);
            enter(call);
            return false;
        } finally {
            holding = batch != null;
            locked = 0;
        }
    }

    private boolean begin(Handle handle, Call call, Heat heat) {
        if (refused || handle.closed || !eligibility.allows(handle, file, call.thread, heat)) {
            return false;
        }
        // From here on a close that has not been seen above, or any other call on the file, waits for the monitor.
        holding = true;
        if (file.isRegular() && !awaitCalls()) {
            heat.backOff("other calls on the file are always in progress");
            // The count may be stuck, and then every try would cost the application the whole wait.
            refused = ++fruitlessWaits >= MOST_FRUITLESS_WAITS;
            return false;
        }
        fruitlessWaits = 0;
        Batch begun = batches.begin(this, handle, heat, call.thread, spare);
        batch = begun;
        if (begun == null
                || !describe(begun, call)
                || !batches.announce(begun)
                || !eligibility.stillAllows(handle, file)) {
            return false;
        }
        open = begun;
        return true;
    }

    /** What the spool records of the file must not be out of date before it is written down. */
    private boolean awaitCalls() {
        long start = System.nanoTime();
        while (calls.get() > 0) {
            if (System.nanoTime() - start > LONGEST_WAIT_FOR_CALLS_NANOS) {
                return false;
            }
            Thread.yield();
        }
        return true;
    }

    private boolean describe(Batch begun, Call call) {
        Handle handle = begun.handle;
        if (!file.isRegular() || !batches.spooled) {
            begun.describeWithoutFile();
            return true;
        }
        boolean known = (untouched && handle.unused) || file.refresh(handle.descriptor.number, call.thread);
        untouched = false;
        return known && begun.describe(file);
    }

    /** Lets a call on the file go to the kernel, after whatever is held. Takes no lock while nothing is. */
    void letThrough(Call call, Reason reason) {
        enter(call);
        if (holding) {
            leave(call);
            synchronized (this) {
                flush(reason);
                enter(call);
            }
        }
    }

    private void enter(Call call) {
        if (untouched) {
            untouched = false;
        }
        if (file.isRegular()) {
            enter(call, calls);
        }
    }

    /** An error between this and {@link #leave} leaves the count too high, which only keeps batches from beginning. */
    static void enter(Call call, AtomicInteger count) {
        leave(call);
        count.incrementAndGet();
        call.countedIn = count;
    }

    static void leave(Call call) {
        AtomicInteger count = call.countedIn;
        if (count != null) {
            call.countedIn = null;
            count.decrementAndGet();
        }
    }

    /** It takes the monitor even if nothing is held, since a batch may be about to begin. */
    void flushForClose() {
        flush(Reason.CLOSE);
    }

    synchronized void flush(Reason reason) {
        lock();
        try {
            flushLocked(reason);
        } finally {
            holding = batch != null;
            locked = 0;
        }
    }

    /** Flushes this batch, and not that of another handle or thread. */
    synchronized void flush(Batch wanted, Reason reason) {
        if (batch == wanted) {
            flush(reason);
        }
    }

    private void flushLocked(Reason reason) {
        Batch leaving = batch;
        if (leaving == null) {
            return;
        }
        open = null;
        int bytes = leaving.slot.length();
        try {
            leaving.send(reason);
        } catch (IOException e) {
            fail(leaving, e);
        }
        leaving.slot.clear();
        batches.end(leaving);
        batch = null;
        spare = leaving;
        leaving.heat.counts.held(leaving.writes, bytes);
        if (bytes > 0) {
            leaving.heat.flushed(leaving.writes, reason);
        }
    }

    private void fail(Batch lost, IOException failure) {
        refused = true;
        lost.handle.failure = failure;
        lost.heat.counts.lost(lost.unsent());
        lost.heat.end("a flush failed: " + failure.getMessage());
        lost.handle.sinks.noteLoss(lost.unsent() + " bytes for " + lost.label() + " were lost: " + failure.getMessage()
                + ". It is no longer batched.");
    }

    /** Only a write that is joining the batch can have the lock now, and not for long. */
    private void lock() {
        for (int spins = 0; !LOCKED.compareAndSet(this, 0, 1); spins++) {
            if (spins < SPINS_BEFORE_YIELD) {
                Thread.onSpinWait();
            } else {
                Thread.yield();
            }
        }
    }
}
