package dev.systally.runtime.cure.write;

import static dev.systally.runtime.cure.write.SpoolFormat.TYPE_APPEND;
import static dev.systally.runtime.cure.write.SpoolFormat.TYPE_PIPE;
import static dev.systally.runtime.cure.write.SpoolFormat.TYPE_POSITIONED;

import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.cure.Cursor;
import dev.systally.runtime.cure.FileKernel;
import dev.systally.runtime.cure.FileStatus;
import dev.systally.runtime.cure.Reason;
import dev.systally.runtime.fd.Descriptors;
import dev.systally.runtime.fd.OpenFlags;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.hook.Ledger;
import dev.systally.runtime.jvm.Platform;
import dev.systally.runtime.label.Target;
import dev.systally.runtime.request.ThreadState;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The writes that one handle has made since its last flush. Only the holder of the file's lock changes it. A run of
 * batches that are alike uses one object, so that steady writing allocates nothing.
 */
final class FileBatch {
    private static final long RETRY_NANOS = 1_000_000_000;

    /** A new file's first writes may have left gaps. */
    private static final int SLACK = 4096;

    private static final int LARGEST_BLOCK = 8192;

    final OpenFile file;
    final WriteHandle handle;
    final Payoff payoff;
    final FlushTimer timer;

    /** It also tells one use of this object from the next. */
    volatile long deadline;

    /** The thread that made the first write. */
    final ThreadState writer;

    final int index;
    final SpoolSlot slot;
    int writes;
    int readsBack;
    boolean hasOtherWriters;

    /** The most bytes that are known to fit. */
    int limit;

    /** Null for a run of writes that follow one another from the kernel's position. Else they leave by pwrite. */
    @Nullable
    Pieces pieces;

    /** Whether its pieces may lie apart. */
    private boolean scatters;

    private long sizeAtFirst;
    private long largestFile;

    /** How many separate writes its flush took, at least. */
    int stretches;

    /** Set to have the timer send it now. */
    volatile @Nullable Reason hurry;

    /** Whether a barrier has given up on it. The next one does not wait again. */
    volatile boolean stalled;

    /** Set once the file has refused it. It is then tried again by each barrier, and by the timer. */
    volatile @Nullable FailedFlush failure;

    /** Whether it was left in the spool for recovery. It is kept in sight until the application knows. */
    volatile boolean givenUp;

    /** Whether the user has been told that a stop left it behind. */
    boolean mentioned;

    private final FileKernel kernel;
    private final Target target;

    /** It outlives an error in the middle of a flush, so the next flush goes on from here. */
    private int sent;

    FileBatch(
            OpenFile file,
            WriteHandle handle,
            Payoff payoff,
            FlushTimer timer,
            ThreadState writer,
            int index,
            SpoolSlot slot) {
        this.file = file;
        this.handle = handle;
        this.payoff = payoff;
        this.timer = timer;
        this.writer = writer;
        this.target = handle.descriptor.targetFor(writer);
        this.index = index;
        this.slot = slot;
        this.kernel = file.kernel;
    }

    boolean isLike(WriteHandle other, Payoff otherPayoff, ThreadState otherWriter, int otherIndex) {
        return handle == other
                && payoff == otherPayoff
                && writer == otherWriter
                && index == otherIndex
                && failure == null
                && target == handle.descriptor.targetFor(writer);
    }

    /** Sets the deadline last: whoever has seen the new one may hurry the batch, and that must stand. */
    void renew(int capacity) {
        writes = 0;
        readsBack = 0;
        sent = 0;
        stretches = 1;
        limit = capacity;
        hasOtherWriters = false;
        if (hurry != null || stalled) {
            hurry = null;
            stalled = false;
        }
        deadline = System.nanoTime() + timer.holdNanos;
    }

    /** Records what recovery needs of a batch that begins at a known place. */
    void describeAt(long offset, FileStatus now, long mostBytes) {
        if (handle.makesTheFile == null) {
            handle.makesTheFile = now.size() <= handle.writtenAtFirst + SLACK;
        }
        pieces = pieces == null ? new Pieces() : pieces;
        pieces.begin(offset);
        scatters = handle.makesTheFile;
        sizeAtFirst = now.size();
        largestFile = Math.min(mostBytes, Cursor.FARTHEST);
        slot.describe(TYPE_POSITIONED, handle.path, now.inode, offset, now.size(), now.modifiedMicros());
    }

    /**
     * For a batch with pieces; else 0. An encoder's blocks follow its small headers. And where writes go back and forth,
     * one that went straight through would cost a flush of several stretches and a seek besides.
     */
    int largestWrite() {
        Pieces placed = pieces;
        return placed == null ? 0 : handle.jumps ? limit / 2 : Math.min(LARGEST_BLOCK, limit / 2);
    }

    /**
     * Makes ready for a write at this place, and says whether it may join. A flush writes stretches that lie apart one
     * after another, so only a file that this handle is making from nothing may have several.
     */
    boolean admits(Pieces placed, long offset, long size) {
        if (offset < 0 || offset > largestFile - size) {
            return false;
        } else if (placed.follows(offset)) {
            return true;
        }
        placed.reserve();
        return slot.hasRoomForPiece(placed.count()) && (scatters || placed.touches(offset, size));
    }

    /** Records what recovery needs in order to tell whether the file is still waiting for these bytes. */
    boolean describe(FileStatus now, long mostBytes) {
        pieces = null;
        boolean appends = handle.has(OpenFlags.APPEND);
        long offset = now.size();
        if (!appends && !(handle.unused && now.size() == 0)) {
            try {
                offset = kernel.position(handle.file);
            } catch (IOException e) {
                return false;
            }
        }
        int type = appends ? TYPE_APPEND : TYPE_POSITIONED;
        slot.describe(type, handle.path, now.inode, offset, now.size(), now.modifiedMicros());
        limit = (int) Math.max(0, Math.min(limit, mostBytes - offset));
        return offset >= 0;
    }

    void describeWithoutFile() {
        pieces = null;
        slot.describe(TYPE_PIPE, handle.path, 0, 0, 0, 0);
    }

    /** False if native code closed the descriptor unseen, and its number has been given out again. */
    boolean hasDescriptor() {
        return Descriptors.find(handle.descriptor.number) == handle.descriptor;
    }

    void send(Reason reason) throws IOException {
        if (!hasDescriptor() && slot.length() > 0) {
            throw new IOException("The descriptor was closed by native code");
        }
        slot.markSending();
        Pieces placed = pieces;
        if (placed != null && slot.length() > 0) {
            sendPieces(placed, reason);
            return;
        }
        while (sent < slot.length()) {
            long start = System.nanoTime();
            int result;
            try {
                result = kernel.write(handle.file, slot.data() + sent, slot.length() - sent);
            } catch (IOException e) {
                count(Syscall.WRITE, Call.FAILED, reason, start);
                throw e;
            }
            sent += result > 0 ? result : 0;
            count(Syscall.WRITE, result, reason, start);
            if (result == Call.WOULD_BLOCK) {
                // Another process that shares the pipe has made it non-blocking.
                FileBatches.pause();
            }
        }
    }

    /** What makes the file longer goes first, since what is written over its older part mostly points there. */
    private void sendPieces(Pieces placed, Reason reason) throws IOException {
        if (placed.count() == 1) {
            pwrite(slot.data(), slot.length(), placed.offset(0), reason);
            return;
        }
        long[] pairs = placed.stretches();
        stretches = pairs.length / 2;
        handle.jumps |= stretches > 1;
        int firstNew = 0;
        while (firstNew < stretches && pairs[2 * firstNew + 1] <= sizeAtFirst) {
            firstNew++;
        }
        long scratch = Platform.get().allocate(slot.length());
        try {
            for (int i = 0; i < stretches; i++) {
                long from = pairs[(firstNew + i) % stretches * 2];
                long to = pairs[(firstNew + i) % stretches * 2 + 1];
                for (int piece = 0; piece < placed.count(); piece++) {
                    if (placed.offset(piece) >= from && placed.end(piece) <= to) {
                        Platform.get()
                                .copy(
                                        slot.data() + placed.start(piece),
                                        scratch + placed.offset(piece) - from,
                                        placed.size(piece));
                    }
                }
                pwrite(scratch, (int) (to - from), from, reason);
            }
        } finally {
            Platform.get().free(scratch);
        }
    }

    /** After a failure it is all written again, which does no harm. */
    private void pwrite(long address, int length, long offset, Reason reason) throws IOException {
        for (int done = 0; done < length; ) {
            long start = System.nanoTime();
            int result;
            try {
                result = kernel.write(handle.file, address + done, length - done, offset + done);
            } catch (IOException e) {
                count(Syscall.PWRITE, Call.FAILED, reason, start);
                throw e;
            }
            done += Math.max(0, result);
            count(Syscall.PWRITE, result, reason, start);
        }
    }

    private void count(Syscall syscall, long result, Reason reason, long start) {
        try {
            if (result > 0) {
                payoff.counts.flushed(reason);
            }
            Ledger.flush(handle.descriptor, target, syscall, result, System.nanoTime() - start);
        } catch (VirtualMachineError e) {
            // A count may be lost; the rest of the bytes must not be.
        }
    }

    void retryLater() {
        hurry = null;
        deadline = System.nanoTime() + RETRY_NANOS;
    }

    /** For one that was given up: whether nothing is left that could take its writes for done. */
    boolean isKnownToHaveFailed() {
        FailedFlush failed = failure;
        return (handle.closed || handle.untold == null) && (failed == null || !failed.mayStillBeAcknowledged());
    }

    int unsent() {
        return slot.length() - sent;
    }

    String label() {
        return target.label;
    }
}
