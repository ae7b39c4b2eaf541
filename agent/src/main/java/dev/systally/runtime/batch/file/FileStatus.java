package dev.systally.runtime.batch.file;

import dev.systally.runtime.ThreadState;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What fstat says of a descriptor. Two are equal when they are of the same file. */
public final class FileStatus {
    private static final int TYPE_BITS = 0170000;
    private static final int REGULAR = 0100000;
    private static final int PIPE = 0010000;
    private static final int SOCKET = 0140000;

    private static volatile @Nullable Source source;

    final long device;
    final long inode;
    private final int type;

    /** Only the holder of the sink's lock refreshes it, or asks for the size and the time. */
    private final Reading reading;

    /** Makes the syscall. */
    public interface Source {
        Reading of(int descriptor) throws IOException;
    }

    /** The JDK's record of one fstat, which can be filled again with no allocation. */
    public interface Reading {
        void again(int descriptor) throws IOException;

        long device();

        long inode();

        int mode();

        long size();

        long modifiedMicros();
    }

    private FileStatus(Reading reading) {
        this.reading = reading;
        this.device = reading.device();
        this.inode = reading.inode();
        this.type = reading.mode() & TYPE_BITS;
    }

    public static void provide(Source provided) {
        source = provided;
    }

    /** Null if the descriptor is not open. */
    static @Nullable FileStatus of(int descriptor, ThreadState thread) {
        thread.agent++;
        try {
            return new FileStatus(Objects.requireNonNull(source).of(descriptor));
        } catch (IOException e) {
            return null;
        } finally {
            thread.agent--;
        }
    }

    /** Asks again. False if the descriptor no longer leads to this file. */
    boolean refresh(int descriptor, ThreadState thread) {
        thread.agent++;
        try {
            reading.again(descriptor);
        } catch (IOException e) {
            return false;
        } finally {
            thread.agent--;
        }
        return reading.inode() == inode && reading.device() == device;
    }

    long size() {
        return reading.size();
    }

    long modifiedMicros() {
        return reading.modifiedMicros();
    }

    boolean isRegular() {
        return type == REGULAR;
    }

    boolean isSocket() {
        return type == SOCKET;
    }

    /** Whether another process takes the bytes as they come, and so may act on them, or stop taking them. */
    boolean hasReader() {
        return type == PIPE || type == SOCKET;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileStatus
                && ((FileStatus) other).inode == inode
                && ((FileStatus) other).device == device;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(inode * 31 + device);
    }
}
