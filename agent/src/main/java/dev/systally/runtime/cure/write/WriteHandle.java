package dev.systally.runtime.cure.write;

import dev.systally.collector.term.Kind;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.hook.CountingRule;
import dev.systally.runtime.jvm.Platform;
import dev.systally.runtime.label.Target;
import dev.systally.runtime.request.ThreadState;
import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What batching knows of one descriptor. Several may lead to one {@link OpenFile}. */
final class WriteHandle {
    static final int UNKNOWN_FLAGS = -1;

    // The flags of open(2).
    static final int O_WRONLY = 01;
    static final int O_RDWR = 02;
    static final int O_APPEND = 02000;
    static final int O_NONBLOCK = 04000;

    /** O_SYNC includes this bit. */
    static final int O_DSYNC = 010000;

    /** x86 and ARM swap O_DIRECT and O_DIRECTORY. Nothing writes to a directory, so this is both. */
    static final int O_DIRECT = 040000 | 0200000;

    // The modes of RandomAccessFile.open0.
    private static final int RANDOM_READ_WRITE = 2;
    private static final int RANDOM_SYNC_OR_DSYNC = 4 | 8;

    final OpenFiles files;
    final Descriptor descriptor;

    /** Our own object for the number. Keeping the application's would keep an abandoned stream from being closed. */
    final FileDescriptor file;

    /** Whether batching saw it opened. If not, a close may have begun unseen by this object. */
    final boolean seenOpening;

    final boolean randomAccess;
    /** Whether it was seen opened for reading alone, so that nothing is ever held for it. */
    final boolean onlyReads;

    int flags;

    /** Null until a call needs to know which file this is, and again once it is closed. */
    volatile @Nullable OpenFile open;

    volatile boolean closed;

    /** Whether nothing has been done with it since it was opened, so that its position is 0. */
    volatile boolean unused;

    /** Set when bytes of its were given up, until the application has been told. */
    volatile @Nullable FailedFlush untold;

    /** Its target when it was found unfit. An appender may yet make it a log, which is judged afresh. */
    volatile @Nullable Target refusedAs;

    /** Its target when it was found fit. Guarded by the file, as is the path. */
    @Nullable
    Target approvedAs;

    byte[] path = {};
    private @Nullable File link;

    private WriteHandle(OpenFiles files, Descriptor descriptor, int flags, boolean randomAccess) {
        this.files = files;
        this.descriptor = descriptor;
        this.file = Platform.get().wrap(descriptor.number);
        this.flags = flags;
        this.randomAccess = randomAccess;
        this.seenOpening = flags != UNKNOWN_FLAGS;
        this.onlyReads = (flags & (O_WRONLY | O_RDWR)) == 0;
        this.unused = seenOpening;
    }

    static WriteHandle alreadyOpen(OpenFiles files, Descriptor descriptor) {
        return new WriteHandle(files, descriptor, UNKNOWN_FLAGS, false);
    }

    /** For the descriptor that a call has just opened. Each of the JDK's natives has flags of its own. */
    static WriteHandle opened(OpenFiles files, Call call) {
        int given = (int) call.flags;
        if (call.method.rule == CountingRule.OPEN_OUTPUT) {
            return new WriteHandle(files, call.descriptor, O_WRONLY | (given != 0 ? O_APPEND : 0), false);
        } else if (call.method.rule == CountingRule.OPEN_RANDOM) {
            int access = (given & RANDOM_READ_WRITE) != 0 ? O_RDWR : 0;
            int sync = (given & RANDOM_SYNC_OR_DSYNC) != 0 ? O_DSYNC : 0;
            return new WriteHandle(files, call.descriptor, access | sync, true);
        }
        return new WriteHandle(files, call.descriptor, given, false);
    }

    /** A path that leads to the file wherever it is now. Guarded by the file. */
    File link() {
        if (link == null) {
            link = new File("/proc/self/fd/" + descriptor.number);
        }
        return link;
    }

    boolean has(int anyOfFlags) {
        return (flags & anyOfFlags) != 0;
    }

    /** Whether it is stdout or stderr. */
    boolean isConsole() {
        return descriptor.target.kind == Kind.CONSOLE && descriptor.number > 0;
    }

    boolean isLog() {
        return descriptor.target.kind == Kind.LOG || isConsole();
    }

    /** Throws, once, the failure of bytes that were given up. */
    void throwUntold(ThreadState thread) throws IOException {
        FailedFlush failure = untold;
        if (failure != null) {
            IOException thrown = failure.tell(thread);
            untold = null;
            throw thrown;
        }
    }
}
