package dev.systally.runtime.cure.write;

import dev.systally.runtime.cure.FileKernel;
import dev.systally.runtime.cure.FileStatus;
import java.io.File;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One pipe, or one disk with all its files. It tells whether held bytes are known to fit there. */
final class Destination {
    /** A disk is nearly full below this, besides what the buffers could hold. */
    private static final long RESERVE = 8 << 20;

    /** An answer is good for as long as the fastest writer would need to fill the disk, at some 4 GB a second. */
    private static final long BYTES_PER_NANO = 4;

    private static final long LONGEST_TRUST_NANOS = 10_000_000_000L;
    private static final long FULL_FOR_NANOS = 1_000_000_000;

    private final FileKernel kernel;
    private final long reserve;
    private final FileKernel.@Nullable PipeWatch pipe;

    // Threads share these without a lock. Either's answer is as good.
    private volatile long askAgainAt = System.nanoTime();
    private volatile boolean hasSpace;

    private Destination(FileKernel kernel, long mostHeld, FileKernel.@Nullable PipeWatch pipe) {
        this.kernel = kernel;
        this.reserve = RESERVE + mostHeld;
        this.pipe = pipe;
    }

    static Destination disk(FileKernel kernel, long mostHeld) {
        return new Destination(kernel, mostHeld, null);
    }

    static Destination of(FileStatus file, int descriptor, FileKernel kernel, long mostHeld) throws IOException {
        return file.isRegular() ? disk(kernel, mostHeld) : new Destination(kernel, 0, kernel.watch(descriptor));
    }

    /** For a disk, the file is any that is on it. */
    boolean hasRoom(File there) {
        if (pipe != null) {
            return pipe.hasRoom();
        }
        long now = System.nanoTime();
        if (now - askAgainAt >= 0) {
            long spare = kernel.freeBytes(there) - reserve;
            hasSpace = spare > 0;
            askAgainAt = now + (spare > 0 ? Math.min(spare / BYTES_PER_NANO, LONGEST_TRUST_NANOS) : FULL_FOR_NANOS);
        }
        return hasSpace;
    }

    void close() {
        if (pipe != null) {
            pipe.close();
        }
    }
}
