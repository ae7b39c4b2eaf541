package dev.systally.runtime.cure.write;

import dev.systally.runtime.cure.Answers;
import dev.systally.runtime.cure.Cursor;
import dev.systally.runtime.cure.FileKernel;
import dev.systally.runtime.cure.FileStatus;
import dev.systally.runtime.cure.Reason;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.hook.Effects;
import dev.systally.runtime.hook.NativeMethod;
import dev.systally.runtime.request.ThreadState;
import java.io.IOException;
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
final class OpenFile {
    /** Linux keeps a pipe write whole only up to this; a longer flush could tear another process's line. */
    private static final int PIPE_BUF = 4096;

    private static final long LONGEST_WAIT_FOR_CALLS_NANOS = 10_000_000;
    private static final int MOST_FRUITLESS_WAITS = 5;
    private static final int SPINS_BEFORE_YIELD = 200;
    private static final AtomicIntegerFieldUpdater<OpenFile> LOCKED =
            AtomicIntegerFieldUpdater.newUpdater(OpenFile.class, "locked");

    final FileStatus status;
    final FileKernel kernel;
    final int capacity;

    /** The status's own answer, kept here for the hot path. */
    final boolean hasReader;

    /** Guarded by {@link OpenFiles}. */
    int handles;

    private final FileBatches batches;
    private final Eligibility eligibility;
    private final Refusals refusals;
    private final int largestWrite;

    /** The application's own calls on the file that are in the kernel now, and may move its end or take its room. */
    private final CallsInProgress calls = new CallsInProgress();

    @SuppressWarnings("UnusedVariable") // LOCKED reads it.
    private volatile int locked;

    /** Whether there is a batch, or one is being begun. */
    private volatile boolean holding;

    /** Whether {@link #status} is still up to date, as far as this process knows. */
    private volatile boolean untouched = true;

    private @Nullable FileBatch batch;

    /** The batch, until its flush begins. */
    private @Nullable FileBatch open;

    private @Nullable FileBatch spare;
    private boolean refused;
    private int fruitlessWaits;

    OpenFile(FileStatus status, FileBatches batches, Eligibility eligibility) {
        this.status = status;
        this.hasReader = status.hasReader();
        this.batches = batches;
        this.eligibility = eligibility;
        this.refusals = new Refusals(status, batches);
        this.kernel = eligibility.kernel;
        this.capacity = status.isRegular() ? eligibility.settings.size : Math.min(eligibility.settings.size, PIPE_BUF);
        this.largestWrite = eligibility.largestWrite;
    }

    /** The hot path: adds a write to the batch, if that takes no waiting. */
    @ForceInline
    boolean tryJoin(
            WriteHandle handle,
            ThreadState thread,
            NativeMethod method,
            @Nullable Object subject,
            @Nullable Object array,
            long at,
            long size,
            long position) {
        if (!LOCKED.compareAndSet(this, 0, 1)) {
            return false;
        }
        try {
            boolean joined = join(handle, thread, method, subject, array, at, size, position);
            LOCKED.lazySet(this, 0);
            return joined;
        } catch (RuntimeException | Error e) {
            locked = 0;
            throw e;
        }
    }

    private boolean join(WriteHandle handle, Call call) {
        call.result = call.size;
        return join(handle, call.thread, call.method, call.subject, call.object, call.at, call.size, call.flags);
    }

    @ForceInline
    private boolean join(
            WriteHandle handle,
            ThreadState thread,
            NativeMethod method,
            @Nullable Object subject,
            @Nullable Object array,
            long at,
            long size,
            long position) {
        FileBatch joined = open;
        if (joined == null || joined.handle != handle || size <= 0) {
            return false;
        }
        if (joined.slot.length() + size > joined.limit
                || !Answers.isStillOpen(handle.descriptor, subject)
                || !BatchBytes.add(joined, largestWrite, method, array, at, size, position)) {
            return false;
        }
        joined.writes++;
        if (joined.writer != thread) {
            joined.hasOtherWriters = true;
        }
        return true;
    }

    /** Whether the open batch takes writes of this size, if it has room. It may be a moment out of date. */
    boolean wouldTake(WriteHandle handle, long size) {
        FileBatch current = open;
        return current != null && current.handle == handle && size <= current.largestWrite();
    }

    boolean isHolding() {
        return holding;
    }

    /**
     * Holds a write, or flushes what must come before it.
     *
     * @param payoff null if no batch may be begun with this write
     * @return whether it is held
     */
    synchronized boolean write(WriteHandle handle, Call call, @Nullable Payoff payoff) throws IOException {
        lock();
        try {
            if (join(handle, call)) {
                return true;
            }
            FileBatch earlier = batch;
            boolean full = earlier != null
                    && earlier.handle == handle
                    && call.size <= Math.max(largestWrite, earlier.largestWrite())
                    && earlier.slot.length() + call.size > earlier.limit;
            flushLocked(full ? Reason.FULL : Reason.ORDER);
            throwIfRefused(call);
            handle.throwUntold(call.thread);
            if (payoff != null && payoff.admits(handle) && begin(handle, call, payoff) && join(handle, call)) {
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

    private boolean begin(WriteHandle handle, Call call, Payoff payoff) {
        if (refused || handle.closed || !eligibility.allows(handle, status, payoff)) {
            return false;
        }
        // From here on a close that has not been seen above, or any other call on the file, waits for the monitor.
        holding = true;
        if (hasReader ? calls.any() : !awaitCalls(payoff)) {
            return false;
        }
        FileBatch begun = batches.begin(this, handle, payoff, call.thread, spare);
        batch = begun;
        if (begun == null
                || !eligibility.hasRoom(begun)
                || !describe(begun, call)
                || !batches.announce(begun)
                || !eligibility.stillAllows(handle, status)) {
            return false;
        }
        open = begun;
        return true;
    }

    /** What the spool records of the file must not be out of date before it is written down. */
    private boolean awaitCalls(Payoff payoff) {
        if (calls.await(LONGEST_WAIT_FOR_CALLS_NANOS)) {
            fruitlessWaits = 0;
            return true;
        }
        payoff.backOff("other calls on the file are always in progress");
        // The count may be stuck, and then every try would cost the application the whole wait.
        refused = ++fruitlessWaits >= MOST_FRUITLESS_WAITS;
        return false;
    }

    private boolean describe(FileBatch begun, Call call) {
        WriteHandle handle = begun.handle;
        Cursor cursor = status.isRegular() ? Cursor.of(handle.descriptor) : null;
        if (cursor != null) {
            long offset = call.method.is(NativeMethod.POSITIONAL) ? call.flags : cursor.keep(call.thread);
            boolean known = offset >= 0 && isUpToDate(handle);
            if (known) {
                begun.describeAt(offset, status, eligibility.largestFile);
            }
            return known;
        }
        if (!status.isRegular() || !(eligibility.settings.spooled || eligibility.largestFile < Long.MAX_VALUE)) {
            begun.describeWithoutFile();
            return true;
        }
        return isUpToDate(handle) && begun.describe(status, eligibility.largestFile);
    }

    private boolean isUpToDate(WriteHandle handle) {
        boolean known = (untouched && handle.unused) || status.refresh(handle.descriptor.number);
        untouched = false;
        return known;
    }

    /** Answers a read of bytes that this handle's batch has, and says whether it did. */
    synchronized boolean readBack(WriteHandle handle, Call call) {
        lock();
        try {
            FileBatch held = open;
            return held != null && held.handle == handle && BatchBytes.readBack(held, call);
        } finally {
            locked = 0;
        }
    }

    /** A seek by a handle with a cursor matters only to writes that it made before it had one. */
    void beforeSeek(WriteHandle handle, Call call) throws IOException {
        if (holding) {
            synchronized (this) {
                FileBatch held = batch;
                if (held != null && held.handle == handle && held.pieces == null) {
                    letThrough(call, Reason.OBSERVE);
                }
            }
        }
    }

    /** Lets a call on the file go to the kernel, after whatever is held. Takes no lock while nothing is. */
    void letThrough(Call call, Reason reason) throws IOException {
        enter(call);
        if (holding) {
            CallsInProgress.leave(call);
            synchronized (this) {
                flush(reason);
                throwIfRefused(call);
                enter(call);
            }
        }
    }

    /** After a flush. A truncation is how an application makes room, so it fails only once. */
    private void throwIfRefused(Call call) throws IOException {
        FileBatch left = batch;
        FailedFlush failure = left == null ? null : left.failure;
        if (left == null || failure == null || call.method.is(NativeMethod.SILENT)) {
            return;
        }
        if (call.method.does(Effects.CHANGE)) {
            refusals.giveUp(left, failure);
            left.handle.throwUntold(call.thread);
        }
        throw failure.tell(call.thread);
    }

    private void enter(Call call) {
        if (untouched) {
            untouched = false;
        }
        calls.enter(call);
    }

    /** It takes the monitor even if nothing is held, since a batch may be about to begin. */
    synchronized void flushForClose(WriteHandle closing) {
        flush(Reason.CLOSE);
        FileBatch left = batch;
        FailedFlush failure = left == null ? null : left.failure;
        if (left != null && failure != null && left.handle == closing) {
            refusals.giveUp(left, failure);
        }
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
    synchronized void flush(FileBatch wanted, Reason reason) {
        if (batch == wanted) {
            flush(reason);
        }
    }

    /** Leaves the batch in place if the file refuses it. */
    private void flushLocked(Reason reason) {
        FileBatch leaving = batch;
        if (leaving == null) {
            return;
        }
        open = null;
        FailedFlush earlier = leaving.failure;
        if (earlier != null && !refusals.stillBelongs(leaving)) {
            refusals.giveUp(leaving, earlier);
            return;
        }
        int bytes = leaving.slot.length();
        try {
            leaving.send(reason);
        } catch (IOException e) {
            leaving.retryLater();
            if (earlier == null) {
                refused = true;
                refusals.begin(leaving, e);
            }
            return;
        }
        leaving.slot.clear();
        batches.end(leaving);
        batch = null;
        spare = leaving;
        if (bytes > 0 && earlier == null) {
            leaving.payoff.flushed(leaving.writes, bytes, leaving.stretches - leaving.readsBack, reason);
        }
    }

    /** Lets go of a batch that was given up. The caller has the monitor. */
    void dropBatch() {
        batch = null;
        holding = false;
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
