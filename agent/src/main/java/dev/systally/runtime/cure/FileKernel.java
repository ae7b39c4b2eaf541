package dev.systally.runtime.cure;

import dev.systally.runtime.fd.Descriptor;
import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that the cures for files ask of the kernel. A read, write or seek is counted by its caller.
 * The others count as the agent's own.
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

    /** The same, asked only once for each descriptor. Its size and time are those of whenever that was. */
    public final @Nullable FileStatus identify(Descriptor descriptor) {
        FileStatus known = (FileStatus) descriptor.status;
        if (known == null) {
            known = status(descriptor.number);
            descriptor.status = known;
        }
        return known;
    }

    /** Whether the three methods below can take this path. */
    public abstract boolean canSpell(String path);

    /** A stat that the application has asked for, which the hooks see as they would its own. Null if it fails. */
    public abstract @Nullable FileStatus lookUp(String path);

    /** The same, for the agent. */
    public abstract @Nullable FileStatus peek(String path);

    /** Repeats a stat of the path at this address, into the JDK's record of it. */
    public abstract void lookUpAgain(long path, Object attributes);

    /** What the JDK's record of a stat says. */
    public abstract FileStatus statusIn(Object attributes);

    /** One pread. Returns the bytes read, which are 0 at the end of the file, or a negative number after a signal. */
    public abstract int read(FileDescriptor file, long address, int length, long position) throws IOException;

    /** One pwrite. Returns as the other write does. */
    public abstract int write(FileDescriptor file, long address, int length, long position) throws IOException;

    public abstract void seek(FileDescriptor file, long position) throws IOException;

    /** One write, which an interrupt neither stops nor closes anything for. Returns the bytes written, -2 if it would block, or -3 after a signal. */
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
