package dev.systally.runtime.cure.write;

import dev.systally.runtime.cure.FileKernel;
import dev.systally.runtime.cure.Reason;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.hook.NativeMethod;
import dev.systally.runtime.request.ThreadState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The slots of the spool, the batches in them, and the flushes that cover many. There is no lock over all of them. */
final class FileBatches {
    /** How long a barrier waits for a pipe that another thread wrote to, and another process has filled since. */
    private static final long PIPE_PATIENCE_NANOS = 1_000_000_000;

    /** How long a stop waits for a batch that is beginning or ending. An error in its thread can leave it so for good. */
    private static final long CHANGE_PATIENCE_NANOS = 2_000_000_000L;

    final FlushTimers timers;

    private final SpoolSlot[] slots;
    private final AtomicReferenceArray<@Nullable FileBatch> held;

    /** A bit for each slot that is taken. */
    private final AtomicInteger taken = new AtomicInteger();

    /** Those of them that are not logs, and so must leave before an acknowledgement. */
    private final AtomicInteger ofFiles = new AtomicInteger();

    /** The slots whose bytes wait for recovery. They are never used again. */
    private final AtomicInteger kept = new AtomicInteger();

    private final AtomicInteger flushes = new AtomicInteger();

    private volatile boolean stopped;

    FileBatches(WriteSettings settings, FileKernel kernel) {
        this.timers = new FlushTimers(this, settings, kernel);
        this.held = new AtomicReferenceArray<>(settings.slots);
        this.slots = new SpoolSlot[settings.slots];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = new SpoolSlot(settings.address + (long) i * SpoolSlot.bytesFor(settings.size));
        }
    }

    boolean isEmpty() {
        return taken.get() == 0;
    }

    boolean holdsFiles() {
        return ofFiles.get() != 0;
    }

    boolean holdsRegularFiles() {
        for (int bits = taken.get(); bits != 0; bits &= bits - 1) {
            FileBatch batch = held.get(Integer.numberOfTrailingZeros(bits));
            if (batch != null && batch.file.status.isRegular()) {
                return true;
            }
        }
        return false;
    }

    /** Changes before each batch leaves the barriers' sight. It is never negative. */
    long flushes() {
        return Integer.toUnsignedLong(flushes.get());
    }

    boolean keepsBytes() {
        return kept.get() != 0;
    }

    boolean isStopped() {
        return stopped;
    }

    /**
     * Takes a slot. Null if there is none, or batching has stopped.
     *
     * @param spare the file's last batch, which has ended
     */
    @Nullable
    FileBatch begin(OpenFile file, WriteHandle handle, Payoff payoff, ThreadState writer, @Nullable FileBatch spare) {
        FlushTimer timer = stopped ? null : spare != null ? spare.timer : timers.of(file.status, handle, payoff);
        while (timer != null) {
            int bits = taken.get();
            int index = Integer.numberOfTrailingZeros(~(bits | kept.get()));
            if (index >= slots.length) {
                payoff.counts.whyNot = "all " + slots.length + " buffers were in use";
                return null;
            }
            FileBatch batch = spare != null && spare.isLike(handle, payoff, writer, index)
                    ? spare
                    : new FileBatch(file, handle, payoff, timer, writer, index, slots[index]);
            batch.renew(file.capacity);
            if (taken.compareAndSet(bits, bits | 1 << index)) {
                if (!stopped && (kept.get() & 1 << index) == 0) {
                    return batch;
                }
                // The slots' memory may be gone already.
                clear(taken, index);
                return null;
            }
        }
        return null;
    }

    /** Shows a batch to the barriers and the timer. False if batching has stopped, which may have overlooked it. */
    boolean announce(FileBatch batch) {
        held.set(batch.index, batch);
        if (!batch.handle.isLog()) {
            ofFiles.addAndGet(1 << batch.index);
        }
        batch.timer.expectWork();
        return !stopped;
    }

    /** It gives up the slot last, so after a stack overflow it can be called again. */
    void end(FileBatch batch) {
        flushes.incrementAndGet();
        held.set(batch.index, null);
        clear(ofFiles, batch.index);
        clear(taken, batch.index);
    }

    /** Leaves a batch's bytes in the spool for recovery. */
    void keep(FileBatch batch) {
        kept.addAndGet(~kept.get() & 1 << batch.index);
        batch.givenUp = true;
    }

    /** Ends each batch that was given up, once nothing is left to tell of it. */
    void endThoseKnownToHaveFailed() {
        for (int bits = taken.get() & kept.get(); bits != 0; bits &= bits - 1) {
            int index = Integer.numberOfTrailingZeros(bits);
            FileBatch batch = held.get(index);
            if (batch != null
                    && batch.givenUp
                    && batch.isKnownToHaveFailed()
                    && held.compareAndSet(index, batch, null)) {
                end(batch);
            }
        }
    }

    private static void clear(AtomicInteger bits, int index) {
        // Only the slot's holder changes its bit.
        bits.addAndGet(-(bits.get() & 1 << index));
    }

    int count() {
        return slots.length;
    }

    @Nullable
    FileBatch at(int index) {
        return held.get(index);
    }

    /** Flushes every regular file, logs included. */
    void flushRegularFiles(Reason reason) {
        flushRegular(taken.get(), reason);
    }

    /** Flushes what a call could acknowledge, and fails the call if that has failed. */
    void flushBeforeAcknowledgement(Call call) throws IOException {
        flushRegular(ofFiles.get(), Reason.ACKNOWLEDGE);
        throwIfAFailureCouldBeAcknowledged(call);
    }

    /** Flushes all but the logs. */
    void flushFiles(Reason reason) {
        flushRegular(ofFiles.get(), reason);
    }

    void throwIfAFailureCouldBeAcknowledged(Call call) throws IOException {
        for (int bits = ofFiles.get(); bits != 0 && !call.method.is(NativeMethod.SILENT); bits &= bits - 1) {
            FileBatch batch = held.get(Integer.numberOfTrailingZeros(bits));
            FailedFlush failure = batch == null ? null : batch.failure;
            if (failure != null) {
                failure.throwIfItCouldAcknowledge(call);
            }
        }
    }

    private void flushRegular(int slotBits, Reason reason) {
        for (int bits = slotBits; bits != 0; bits &= bits - 1) {
            FileBatch batch = held.get(Integer.numberOfTrailingZeros(bits));
            if (batch != null && batch.file.status.isRegular()) {
                batch.file.flush(batch, reason);
            }
        }
    }

    /** The thread is null where it is not known. */
    void flushAll(Reason reason, @Nullable ThreadState thread) {
        for (int bits = taken.get(); bits != 0; bits &= bits - 1) {
            FileBatch batch = held.get(Integer.numberOfTrailingZeros(bits));
            if (batch != null) {
                long use = batch.deadline;
                if (!flushOrHurry(batch, reason, thread)) {
                    await(batch, use);
                }
            }
        }
    }

    /** Does not wait for a pipe that another thread filled: its reader may be waiting for this thread to read. */
    void flushConsole(Reason reason, ThreadState thread) {
        for (int bits = taken.get(); bits != 0; bits &= bits - 1) {
            FileBatch batch = held.get(Integer.numberOfTrailingZeros(bits));
            if (batch != null && batch.handle.isConsole()) {
                flushOrHurry(batch, reason, thread);
            }
        }
    }

    /** Only a thread that wrote to a pipe may be made to block on it. For any other, the pipe's timer does it. */
    private static boolean flushOrHurry(FileBatch batch, Reason reason, @Nullable ThreadState thread) {
        if (batch.file.status.isRegular() || batch.writer == thread || batch.failure != null) {
            batch.file.flush(batch, reason);
            return true;
        }
        batch.hurry = reason;
        batch.timer.wake();
        return false;
    }

    private void await(FileBatch batch, long use) {
        long start = System.nanoTime();
        while (held.get(batch.index) == batch && batch.deadline == use && !batch.stalled) {
            if (System.nanoTime() - start > PIPE_PATIENCE_NANOS) {
                batch.stalled = true;
            }
            pause();
        }
    }

    /** Begins no more batches. */
    void stop() {
        stopped = true;
        timers.wakeAll();
    }

    /** After {@link #stop}, waits until each batch has been delivered or refused. Returns those that are left. */
    List<FileBatch> drain(long patienceNanos) {
        long start = System.nanoTime();
        for (long waited = 0; waited < patienceNanos && isBusy(waited); waited = System.nanoTime() - start) {
            pause();
        }
        endThoseKnownToHaveFailed();
        List<FileBatch> left = new ArrayList<>();
        for (int i = 0; i < slots.length; i++) {
            FileBatch batch = held.get(i);
            if (batch != null && batch.failure != null) {
                batch.file.flush(batch, Reason.STOP);
            }
            if (batch != null && held.get(i) == batch) {
                left.add(batch);
            }
        }
        return left;
    }

    private boolean isBusy(long waitedNanos) {
        for (int bits = taken.get(); bits != 0; bits &= bits - 1) {
            FileBatch batch = held.get(Integer.numberOfTrailingZeros(bits));
            if (batch == null ? waitedNanos < CHANGE_PATIENCE_NANOS : batch.failure == null) {
                return true;
            }
        }
        return false;
    }

    /** Waits a moment, and keeps the interrupt flag. */
    @SuppressWarnings("ThreadPriorityCheck") // An interrupted thread cannot sleep.
    static void pause() {
        if (Thread.currentThread().isInterrupted()) {
            Thread.yield();
            return;
        }
        try {
            Thread.sleep(1);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
