package sun.nio.ch;

import dev.systally.runtime.jvm.Platform;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.SyncFailedException;
import sun.nio.fs.SystallyLength;

/**
 * The bodies that the public natives of RandomAccessFile and FileDescriptor are given, so that there is a call site to
 * hook however they are reached. Each makes the syscalls of the native that it stands in for, and throws as that does.
 * Internal: not an API.
 */
public final class SystallyStandIns {
    private static final int INTERRUPTED = -3;

    /** For seek0, which then only tells the position. */
    private static final long STAY = -1;

    private SystallyStandIns() {}

    public static long getFilePointer(FileDescriptor file) throws IOException {
        numberOf(file);
        return FileDispatcherImpl.seek0(file, STAY);
    }

    public static long length(FileDescriptor file) throws IOException {
        long length = SystallyLength.ofRegularFile(numberOf(file));
        while (length < 0) {
            length = FileDispatcherImpl.size0(file);
        }
        return length;
    }

    public static void setLength(FileDescriptor file, long length) throws IOException {
        long position = getFilePointer(file);
        int result;
        do {
            result = FileDispatcherImpl.truncate0(file, length);
        } while (result == INTERRUPTED);
        FileDispatcherImpl.seek0(file, Math.min(position, length));
    }

    public static void sync(FileDescriptor file) throws SyncFailedException {
        int result;
        try {
            do {
                result = FileDispatcherImpl.force0(file, true);
            } while (result == INTERRUPTED);
        } catch (IOException e) {
            throw new SyncFailedException("sync failed");
        }
    }

    private static int numberOf(FileDescriptor file) throws IOException {
        int number = Platform.get().number(file);
        if (number == -1) {
            throw new IOException("Stream Closed");
        }
        return number;
    }
}
