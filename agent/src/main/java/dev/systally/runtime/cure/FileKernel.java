package dev.systally.runtime.cure;

import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that the cures for files ask of the kernel. A call that carries the application's bytes is counted by its
 * caller. The others count as the agent's own.
 */
public abstract class FileKernel {
    private static @Nullable FileKernel real;

    protected static void provide(FileKernel kernel) {
        real = kernel;
    }

    public static FileKernel real() {
        return Objects.requireNonNull(real);
    }

    /** Null if the descriptor is not open. */
    public abstract @Nullable FileStatus status(int descriptor);

    /** One write, which an interrupt neither stops nor closes anything for. Returns as Platform's does. */
    public abstract int write(FileDescriptor file, long address, int length) throws IOException;

    public abstract long position(FileDescriptor file) throws IOException;

    /** What this user may still add to a file's file system; 0 if that is not known. */
    public abstract long freeBytes(File file);

    /** How large a file this process may write: {@code RLIMIT_FSIZE}. */
    public abstract long largestFile() throws IOException;

    public abstract PipeWatch watch(int descriptor) throws IOException;

    /** The flags of open(2). */
    public abstract int flags(int descriptor) throws IOException;

    /** Such as {@code ext4}. */
    public abstract String fileSystem(int descriptor) throws IOException;

    public abstract String path(int descriptor) throws IOException;

    /** Whether it is a stream socket of the Unix domain, as systemd gives a service for its stdout. */
    public abstract boolean isLocalStream(long inode);

    /** Watches one pipe or local socket, for one thread at a time. */
    public interface PipeWatch {
        /** Whether it has a reader, and would take {@code PIPE_BUF} bytes with no wait. */
        boolean hasRoom();

        void close();
    }
}
