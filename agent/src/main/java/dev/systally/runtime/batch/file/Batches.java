package dev.systally.runtime.batch.file;

import dev.systally.runtime.ThreadState;
import dev.systally.runtime.batch.Reason;
import dev.systally.runtime.batch.spool.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The slots of the spool, the batches in them, and the flushes that cover many. There is no lock over all of them. */
final class Batches {
    /** A write that fills a page has little to gain. */
    private static final int LARGEST_WRITE = 4095;

    private static final int MOST_FLUSHERS = 16;

    /** How long a barrier or a stop waits for a pipe, which may never be read again. */
    private static final long PIPE_PATIENCE_NANOS = 1_000_000_000;

    /** How long a stop waits for a disk, which is more likely slow than dead. */
    private static final long DISK_PATIENCE_NANOS = 5_000_000_000L;

    final int capacity;
    final int largestWrite;

    /** False if the slots are plain memory, which nobody will recover. */
    final boolean spooled;

    private final long delayNanos;
    private final Slot[] slots;
    private final AtomicReferenceArray<@Nullable Batch> held;
    private final ConcurrentHashMap<Object, Flusher> flushers = new ConcurrentHashMap<>();

    /** A bit for each slot that is taken. */
    private final AtomicInteger taken = new AtomicInteger();

    /** Those of them that are not logs, and so must leave before an acknowledgement. */
    private final AtomicInteger ofFiles = new AtomicInteger();

    private volatile boolean stopped;

    Batches(Settings settings, long address, int count, boolean spooled) {
        this.capacity = settings.size;
        this.largestWrite = Math.min(LARGEST_WRITE, settings.size / 2);
        this.delayNanos = settings.delayNanos;
        this.spooled = spooled;
        this.held = new AtomicReferenceArray<>(count);
        this.slots = new Slot[count];
        for (int i = 0; i < count; i++) {
            slots[i] = new Slot(address + (long) i * Slot.bytesFor(settings.size));
        }
    }

    boolean isEmpty() {
        return taken.get() == 0;
    }

    boolean holdsFiles() {
        return ofFiles.get() != 0;
    }

    boolean isStopped() {
        return stopped;
    }

    /**
     * Takes a slot. Null if there is none, or batching has stopped.
     *
     * @param spare the sink's last batch, which has ended
     */
    @Nullable
    Batch begin(Sink sink, Handle handle, Heat heat, ThreadState writer, @Nullable Batch spare) {
        Flusher flusher = stopped ? null : spare != null ? spare.flusher : flusherOf(sink.file, heat);
        while (flusher != null) {
            int bits = taken.get();
            int index = Integer.numberOfTrailingZeros(~bits);
            if (index >= slots.length) {
                heat.counts.whyNot = "all " + slots.length + " buffers were in use";
                return null;
            }
            Batch batch = spare != null && spare.isLike(handle, heat, writer, index)
                    ? spare
                    : new Batch(sink, handle, heat, flusher, writer, index, slots[index]);
            batch.renew();
            if (taken.compareAndSet(bits, bits | 1 << index)) {
                if (!stopped) {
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
    boolean announce(Batch batch) {
        held.set(batch.index, batch);
        if (!batch.handle.isLog()) {
            ofFiles.addAndGet(1 << batch.index);
        }
        batch.flusher.expectWork();
        return !stopped;
    }

    /** It gives up the slot last, so after a stack overflow it can be called again. */
    void end(Batch batch) {
        held.set(batch.index, null);
        clear(ofFiles, batch.index);
        clear(taken, batch.index);
    }

    private static void clear(AtomicInteger bits, int index) {
        // Only the slot's holder changes its bit.
        bits.addAndGet(-(bits.get() & 1 << index));
    }

    /** A pipe can block for ever, and a disk for long. Each has a thread of its own, so that it holds up no other. */
    private @Nullable Flusher flusherOf(FileStatus file, Heat heat) {
        Object key = file.isRegular() ? (Object) file.device : file;
        Flusher known = flushers.get(key);
        if (known != null) {
            return known;
        }
        synchronized (flushers) {
            if (!flushers.containsKey(key) && flushers.size() < MOST_FLUSHERS) {
                try {
                    flushers.put(key, Flusher.start(this, delayNanos));
                } catch (OutOfMemoryError e) {
                    // The process is at its limit of threads.
                }
            }
        }
        known = flushers.get(key);
        if (known == null) {
            heat.backOff("no thread could be started to flush it");
        }
        return known;
    }

    int count() {
        return slots.length;
    }

    @Nullable
    Batch at(int index) {
        return held.get(index);
    }

    /** Flushes every regular file, logs included. */
    void flushRegularFiles(Reason reason) {
        for (int bits = taken.get(); bits != 0; bits &= bits - 1) {
            Batch batch = held.get(Integer.numberOfTrailingZeros(bits));
            if (batch != null && batch.sink.file.isRegular()) {
                batch.sink.flush(batch, reason);
            }
        }
    }

    void flushBeforeAcknowledgement() {
        flush(ofFiles.get(), Reason.ACKNOWLEDGE, null);
    }

    void flushAll(Reason reason, @Nullable ThreadState thread) {
        flush(taken.get(), reason, thread);
    }

    private void flush(int slotBits, Reason reason, @Nullable ThreadState thread) {
        for (int bits = slotBits; bits != 0; bits &= bits - 1) {
            Batch batch = held.get(Integer.numberOfTrailingZeros(bits));
            // Since the bits were read, a file's slot may have passed to a pipe.
            if (batch != null && (reason != Reason.ACKNOWLEDGE || batch.sink.file.isRegular())) {
                long use = batch.deadline;
                if (!flushOrHurry(batch, reason, thread)) {
                    await(batch, use);
                }
            }
        }
    }

    /** Does not wait for a pipe that another thread filled: its reader may be waiting for this thread to read. */
    void flushConsole(ThreadState thread) {
        for (int bits = taken.get(); bits != 0; bits &= bits - 1) {
            Batch batch = held.get(Integer.numberOfTrailingZeros(bits));
            if (batch != null && batch.handle.isConsole()) {
                flushOrHurry(batch, Reason.READ, thread);
            }
        }
    }

    /** Only a thread that wrote to a pipe may be made to block on it. For any other, the pipe's flusher does it. */
    private static boolean flushOrHurry(Batch batch, Reason reason, @Nullable ThreadState thread) {
        if (batch.sink.file.isRegular() || batch.writer == thread) {
            batch.sink.flush(batch, reason);
            return true;
        }
        batch.hurry = reason;
        batch.flusher.wake();
        return false;
    }

    private void await(Batch batch, long use) {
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
        for (Flusher flusher : flushers.values()) {
            flusher.wake();
        }
    }

    /** After {@link #stop}, waits for the flushers. Returns the batches that they could not deliver in time. */
    List<Batch> drain() {
        long start = System.nanoTime();
        while (!isEmpty() && System.nanoTime() - start < patienceNanos()) {
            pause();
        }
        List<Batch> left = new ArrayList<>();
        for (int i = 0; i < slots.length; i++) {
            Batch batch = held.get(i);
            if (batch != null) {
                left.add(batch);
            }
        }
        return left;
    }

    private long patienceNanos() {
        for (int i = 0; i < slots.length; i++) {
            Batch batch = held.get(i);
            if (batch != null && batch.sink.file.isRegular()) {
                return DISK_PATIENCE_NANOS;
            }
        }
        return PIPE_PATIENCE_NANOS;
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
