package dev.systally.runtime.cure.write;

import dev.systally.collector.term.Kind;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.OpenFlags;
import dev.systally.runtime.jvm.Platform;
import dev.systally.runtime.label.Target;
import dev.systally.runtime.request.ThreadState;
import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What batching knows of one descriptor. Several may lead to one {@link OpenFile}. */
final class WriteHandle {
    final OpenFiles files;
    final Descriptor descriptor;

    /** Our own object for the number. Keeping the application's would keep an abandoned stream from being closed. */
    final FileDescriptor file;

    /** Whether batching saw it opened. If not, a close may have begun unseen by this object. */
    final boolean seenOpening;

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

    /** Whether a batch of its has had stretches that lay apart. */
    boolean jumps;

    /** The bytes of its writes that were not held, up to its first batch. */
    long writtenAtFirst;

    /** Whether its file had next to nothing else in it. Null until its first batch. Guarded by the file. */
    @Nullable
    Boolean makesTheFile;

    private @Nullable File link;

    private WriteHandle(OpenFiles files, Descriptor descriptor, int flags) {
        this.files = files;
        this.descriptor = descriptor;
        this.file = Platform.get().wrap(descriptor.number);
        this.flags = flags;
        this.seenOpening = flags != OpenFlags.UNKNOWN;
        this.onlyReads = (flags & (OpenFlags.WRONLY | OpenFlags.RDWR)) == 0;
        this.unused = seenOpening;
    }

    static WriteHandle alreadyOpen(OpenFiles files, Descriptor descriptor) {
        return new WriteHandle(files, descriptor, OpenFlags.UNKNOWN);
    }

    static WriteHandle opened(OpenFiles files, Descriptor descriptor) {
        return new WriteHandle(files, descriptor, descriptor.flags);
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
