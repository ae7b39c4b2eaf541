package dev.systally.runtime.cure.read;

import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.cure.Answers;
import dev.systally.runtime.cure.Cursor;
import dev.systally.runtime.cure.FileKernel;
import dev.systally.runtime.cure.FileStatus;
import dev.systally.runtime.cure.Reason;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.hook.Ledger;
import dev.systally.runtime.jvm.Faults;
import dev.systally.runtime.jvm.Platform;
import java.io.FileDescriptor;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One descriptor that has made a small read, and the filling of its windows. A close waits for its monitor. */
final class ReadHandle {
    /** Once a file has shown small reads or seeks, reads up to this size among them are worth a window too. */
    private static final int LARGEST_READ_AHEAD_OF = 16 << 10;

    /** After this many reads in a row with no window and no seek, the kernel gets its position back. */
    private static final int MOST_WITHOUT_SEEK = 8;

    final Descriptor descriptor;
    final ReadCure cure;

    // The fast path changes these three with no lock. A lost update costs a count or a decision, and never a byte.
    int served;
    long reached;

    /** How many small reads go without a window before the next try. */
    int rest;

    /** Null until it has been found fit. */
    volatile @Nullable FileStatus status;

    volatile boolean refused;

    private final ReadAhead ahead;
    private final FileDescriptor file;
    private int calls;
    private int withoutSeek;
    private int saved;
    private @Nullable ReadWindow last;

    /** Whether the last window was cut short by the end of the file. */
    private boolean sawEnd;

    ReadHandle(ReadCure cure, Descriptor descriptor, ReadAhead ahead) {
        this.cure = cure;
        this.descriptor = descriptor;
        this.ahead = ahead;
        this.rest = ahead.restLeft;
        this.file = Platform.get().wrap(descriptor.number);
    }

    /** Notes a small read or a seek, and says whether the file is one to read ahead in. */
    synchronized boolean engages() {
        if (status == null && !refused && ++calls > ahead.callsBeforeLooking) {
            FileStatus found = cure.kernel.identify(descriptor);
            if (found != null && accept(cure.objectionTo(descriptor, found))) {
                status = found;
            }
        }
        return status != null && !refused;
    }

    private boolean accept(@Nullable String objection) {
        if (objection != null) {
            refused = true;
            ahead.counts.whyNot = objection;
        }
        return objection == null;
    }

    /**
     * Answers a read that no window had, with one pread. Returns false to leave it to the kernel, which is also how an
     * error reaches the read that would have met it.
     */
    synchronized boolean fill(Call call, @Nullable Cursor cursor) {
        FileStatus fit = status;
        long position = cursor == null ? call.flags : cursor.position();
        if (refused || fit == null || position < 0) {
            return false;
        }
        Reason reason = judgeLast(position);
        boolean readsAhead = call.size <= LARGEST_READ_AHEAD_OF && rest <= 0;
        if (!readsAhead) {
            rest = Math.max(0, rest - 1);
            // A seek and a read still make one pread.
            withoutSeek = position == reached ? withoutSeek + 1 : 0;
            if (cursor == null || !cursor.isAheadOfKernel() || withoutSeek > MOST_WITHOUT_SEEK) {
                return false;
            }
        }
        WindowBuffer buffer = WindowBuffer.claim();
        if (buffer == null) {
            return false;
        }
        try {
            buffer.allocateOnce();
            call.thread.filledWindow();
            int size = readsAhead ? ahead.sizeFor(call.size) : (int) call.size;
            ReadWindow empty = new ReadWindow(this, buffer, position, 0);
            cure.windows.expect(empty);
            // Whoever maps a file, locks it or brings in native code notes that first, and then drops the window.
            int length = accept(cure.laterObjectionTo(fit)) ? pread(buffer, size, position, reason) : -1;
            ReadWindow full = length > 0 && readsAhead ? new ReadWindow(this, buffer, position, length) : null;
            cure.windows.filled(empty, full);
            last = full;
            sawEnd = length < size;
            return length >= 0 && answer(call, cursor, buffer, position, (int) Math.min(length, call.size));
        } finally {
            buffer.locked = 0;
        }
    }

    private Reason judgeLast(long position) {
        ReadWindow ended = last;
        int count = harvest();
        if (ended == null) {
            return Reason.SEEK;
        }
        last = null;
        boolean goesOn = position >= ended.start && position <= ended.end;
        boolean usedUp = goesOn && cure.windows.fresh == ended;
        if (!(usedUp && sawEnd) || count > 0) {
            rest = ahead.judge(count, Math.max(0, reached - ended.start), usedUp && !sawEnd);
        }
        return usedUp ? Reason.FULL : goesOn ? Reason.STALE : Reason.SEEK;
    }

    private int pread(WindowBuffer buffer, int size, long position, Reason reason) {
        FileKernel kernel = cure.kernel;
        int length;
        try {
            length = kernel.read(file, buffer.address, size, position);
        } catch (IOException e) {
            length = (int) Call.FAILED;
        }
        try {
            ahead.counts.flushed(reason);
            Ledger.flush(descriptor, descriptor.target, Syscall.PREAD, length, 0);
        } catch (RuntimeException | Error e) {
            Faults.add(e);
        }
        return length;
    }

    private boolean answer(Call call, @Nullable Cursor cursor, WindowBuffer buffer, long position, int count) {
        ahead.counts.held(1, count);
        reached = position + count;
        call.result = count == 0 ? Answers.END : Answers.give(call.method, call.object, call.at, buffer.address, count);
        return cursor == null || cursor.move(position, position + count);
    }

    /** Moves the reads that were served into the target's counts. */
    synchronized int harvest() {
        int count = served;
        served -= count;
        saved = Math.min(saved + count, Short.MAX_VALUE);
        if (count > 0) {
            ahead.counts.held(count, 0);
        }
        return count;
    }

    synchronized void close() {
        harvest();
        if (status != null) {
            ahead.closed(saved, rest);
        } else {
            ahead.restLeft = Math.min(ahead.restLeft, rest);
        }
        refused = true;
    }
}
