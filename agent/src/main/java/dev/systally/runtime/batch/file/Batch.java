package dev.systally.runtime.batch.file;

import static dev.systally.runtime.batch.spool.SpoolFormat.TYPE_APPEND;
import static dev.systally.runtime.batch.spool.SpoolFormat.TYPE_PIPE;
import static dev.systally.runtime.batch.spool.SpoolFormat.TYPE_POSITIONED;

import dev.systally.runtime.Call;
import dev.systally.runtime.Descriptors;
import dev.systally.runtime.Ledger;
import dev.systally.runtime.Platform;
import dev.systally.runtime.ThreadState;
import dev.systally.runtime.batch.Reason;
import dev.systally.runtime.batch.spool.Slot;
import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.count.Target;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The writes that one handle has made since its last flush. Only the holder of the sink's lock changes it. A run of
 * batches that are alike uses one object, so that steady writing allocates nothing.
 */
final class Batch {
    final Sink sink;
    final Handle handle;
    final Heat heat;
    final Flusher flusher;

    /** It also tells one use of this object from the next. */
    volatile long deadline;

    /** The thread that made the first write. */
    final ThreadState writer;

    final int index;
    final Slot slot;
    int writes;

    /** Set to have the flusher send it now. */
    volatile @Nullable Reason hurry;

    /** Whether a barrier has given up on it. The next one does not wait again. */
    volatile boolean stalled;

    private final Target target;

    /** It outlives an error in the middle of a flush, so the next flush goes on from here. */
    private int sent;

    Batch(Sink sink, Handle handle, Heat heat, Flusher flusher, ThreadState writer, int index, Slot slot) {
        this.sink = sink;
        this.handle = handle;
        this.heat = heat;
        this.flusher = flusher;
        this.writer = writer;
        this.target = handle.descriptor.targetFor(writer);
        this.index = index;
        this.slot = slot;
    }

    boolean isLike(Handle other, Heat otherHeat, ThreadState otherWriter, int otherIndex) {
        return handle == other
                && heat == otherHeat
                && writer == otherWriter
                && index == otherIndex
                && target == handle.descriptor.targetFor(writer);
    }

    /** Sets the deadline last: whoever has seen the new one may hurry the batch, and that must stand. */
    void renew() {
        writes = 0;
        sent = 0;
        if (hurry != null || stalled) {
            hurry = null;
            stalled = false;
        }
        deadline = System.nanoTime() + flusher.holdNanos;
    }

    /** Records what recovery needs in order to tell whether the file is still waiting for these bytes. */
    boolean describe(FileStatus now) {
        boolean appends = handle.has(Handle.O_APPEND);
        long offset = now.size();
        if (!appends && !(handle.unused && now.size() == 0)) {
            try {
                Ledger.own(handle.descriptor.target, Syscall.SEEK);
                offset = Platform.get().position(handle.file);
            } catch (IOException e) {
                return false;
            }
        }
        int type = appends ? TYPE_APPEND : TYPE_POSITIONED;
        slot.describe(type, handle.path, now.inode, offset, now.size(), now.modifiedMicros());
        return offset >= 0;
    }

    void describeWithoutFile() {
        slot.describe(TYPE_PIPE, handle.path, 0, 0, 0, 0);
    }

    /** Gives the bytes to the kernel, with the bare native: an interrupt can neither stop it nor close anything. */
    void send(Reason reason) throws IOException {
        if (Descriptors.find(handle.descriptor.number) != handle.descriptor && slot.length() > 0) {
            throw new IOException("The descriptor was closed by native code");
        }
        slot.markSending();
        while (sent < slot.length()) {
            long start = System.nanoTime();
            int result;
            try {
                result = Platform.get().write(handle.file, slot.data() + sent, slot.length() - sent);
            } catch (IOException e) {
                count(Call.FAILED, reason, start);
                throw e;
            }
            sent += result > 0 ? result : 0;
            count(result, reason, start);
            if (result == Call.WOULD_BLOCK) {
                // Another process that shares the pipe has made it non-blocking.
                Batches.pause();
            }
        }
    }

    private void count(long result, Reason reason, long start) {
        try {
            if (result > 0) {
                heat.counts.flushed(reason);
            }
            Ledger.flush(handle.descriptor, target, Syscall.WRITE, result, System.nanoTime() - start);
        } catch (VirtualMachineError e) {
            // A count may be lost; the rest of the bytes must not be.
        }
    }

    int unsent() {
        return slot.length() - sent;
    }

    String label() {
        return target.label;
    }
}
