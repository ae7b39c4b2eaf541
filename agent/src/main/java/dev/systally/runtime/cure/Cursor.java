package dev.systally.runtime.cure;

import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.hook.Ledger;
import dev.systally.runtime.jvm.Platform;
import dev.systally.runtime.request.ThreadState;
import java.io.FileDescriptor;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * The position of one descriptor. Either the kernel has it, or it is kept here, where cures move it with no syscall and
 * read and write at it with pread and pwrite. {@link PositionCure} gives it back before the kernel needs it.
 *
 * <p>Threads that share a descriptor still get bytes of their own: a kept position moves by compare-and-set, and none is
 * taken from the kernel while a call that moves the kernel's may be on its way.
 */
public final class Cursor {
    /** From {@link #position}: the kernel has it. */
    public static final long NOT_KEPT = -1;

    /** Every file system that we touch allows a file of this size, so a seek or a write below it cannot be refused. */
    public static final long FARTHEST = 16L << 30;

    /** This many calls in a row by one thread, none of them answered, put it back on the fast path. */
    private static final int STREAK = 32;

    private static final AtomicLongFieldUpdater<Cursor> POSITION =
            AtomicLongFieldUpdater.newUpdater(Cursor.class, "position");

    final Descriptor descriptor;
    private final PositionCure cure;
    private volatile long position = NOT_KEPT;

    /** The one thread whose calls may reach the kernel by the fast path, where their end is not seen. */
    private volatile @Nullable ThreadState sole;

    private volatile boolean soleHasPassed;

    // The monitor guards the rest.

    /** A thread that was the sole one, and has not been back to show that its last call is over. */
    private @Nullable ThreadState doubt;

    /** The kernel's position, or NOT_KEPT if that is not known. */
    private long inKernel;

    /** A position that was taken from the cures, until the kernel has it. It outlives a stack overflow. */
    private long owed = NOT_KEPT;

    private int callsInKernel;
    private boolean overlapped;
    private @Nullable ThreadState lastCaller;
    private int streak;
    private boolean wasKept;
    private boolean ended;
    private @Nullable FileDescriptor file;

    /** With no opener, it was open before the cure was on. */
    Cursor(PositionCure cure, Descriptor descriptor, @Nullable ThreadState opener) {
        this.cure = cure;
        this.descriptor = descriptor;
        this.sole = opener;
        this.inKernel = opener == null ? NOT_KEPT : 0;
    }

    /** Null where the position is the kernel's for good. */
    @ForceInline
    public static @Nullable Cursor of(Descriptor descriptor) {
        return (Cursor) descriptor.cursor;
    }

    @ForceInline
    public long position() {
        return position;
    }

    /** False if it is no longer at {@code from}. */
    @ForceInline
    public boolean move(long from, long to) {
        return POSITION.compareAndSet(this, from, to);
    }

    /** Takes the position of a regular file from the kernel, if that is safe now, and returns as {@link #position}. */
    public synchronized long keep(ThreadState thread) {
        if (position == NOT_KEPT && mayKeep(thread)) {
            try {
                inKernel = inKernel != NOT_KEPT ? inKernel : cure.kernel.position(file());
            } catch (IOException e) {
                return NOT_KEPT;
            }
            cure.noteKept(descriptor);
            wasKept = true;
            streak = 0;
            position = inKernel <= FARTHEST ? inKernel : NOT_KEPT;
        }
        return position;
    }

    /** For a seek to a fixed place, which need not know where it starts. Returns whether that is the position now. */
    synchronized boolean keepAt(long place, ThreadState thread) {
        if (!wasKept || position != NOT_KEPT || !mayKeep(thread)) {
            return false;
        }
        streak = 0;
        position = place;
        return true;
    }

    private boolean mayKeep(ThreadState thread) {
        leaveFastPath(thread);
        return !ended && doubt == null && callsInKernel == 0 && owed == NOT_KEPT && !cure.isStopped();
    }

    /** Whether a read or write by the kernel would first need a seek. */
    public synchronized boolean isAheadOfKernel() {
        return position != NOT_KEPT && position != inKernel;
    }

    /** This sets soleHasPassed and then reads sole; {@link #leaveFastPath} does the opposite. So one sees the other. */
    @ForceInline
    boolean letsPass(ThreadState thread) {
        if (sole == thread && !soleHasPassed) {
            soleHasPassed = true;
        }
        return sole == thread;
    }

    private void leaveFastPath(ThreadState thread) {
        ThreadState passer = sole;
        if (passer != null) {
            sole = null;
            if (soleHasPassed) {
                doubt = passer;
                inKernel = NOT_KEPT;
            }
        }
        if (doubt == thread) {
            doubt = null;
        }
    }

    /** Precedes a call that uses the kernel's position. {@link #leave} follows it, unless this throws. */
    synchronized void enter(ThreadState thread) throws IOException {
        if (sole != thread) {
            giveBack(thread);
        } else if (soleHasPassed) {
            soleHasPassed = false;
            inKernel = NOT_KEPT;
        }
        overlapped = ++callsInKernel > 1;
        streak = lastCaller == thread ? streak + 1 : 1;
        lastCaller = thread;
    }

    /** The call has moved the kernel's position by so much, or to there; with neither, to nobody knows where. */
    synchronized void leave(ThreadState thread, long by, long to) {
        callsInKernel--;
        boolean known = !overlapped && doubt == null && (to >= 0 || (by >= 0 && inKernel != NOT_KEPT));
        inKernel = !known ? NOT_KEPT : to >= 0 ? to : inKernel + by;
        if (streak >= STREAK && lastCaller == thread && sole == null && doubt == null) {
            soleHasPassed = false;
            sole = thread;
        }
    }

    /** The thread is null where it is not known. */
    synchronized void giveBack(@Nullable ThreadState thread) throws IOException {
        if (thread != null) {
            leaveFastPath(thread);
        }
        if (position != NOT_KEPT) {
            owed = POSITION.getAndSet(this, NOT_KEPT);
        }
        if (owed != NOT_KEPT && owed != inKernel) {
            cure.kernel.seek(file(), owed);
            inKernel = owed;
            owed = NOT_KEPT;
            Ledger.flush(descriptor, descriptor.target, Syscall.SEEK, 0, 0);
        }
        owed = NOT_KEPT;
    }

    /** Precedes a call that may do anything with the position. */
    synchronized void giveBackAndForget(@Nullable ThreadState thread) throws IOException {
        giveBack(thread);
        inKernel = NOT_KEPT;
        overlapped = true;
        wasKept = false;
    }

    /** Precedes the close. After this the descriptor's number is never used. */
    synchronized void end() {
        ended = true;
        position = NOT_KEPT;
        owed = NOT_KEPT;
    }

    private FileDescriptor file() {
        if (file == null) {
            file = Platform.get().wrap(descriptor.number);
        }
        return file;
    }
}
