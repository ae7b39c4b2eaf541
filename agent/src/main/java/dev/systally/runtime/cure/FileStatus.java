package dev.systally.runtime.cure;

import org.jspecify.annotations.Nullable;

/** What fstat says of a descriptor. Two are equal when they are of the same file. */
public abstract class FileStatus {
    private static final int TYPE_BITS = 0170000;
    private static final int REGULAR = 0100000;
    private static final int PIPE = 0010000;
    private static final int SOCKET = 0140000;

    public final long device;
    public final long inode;
    private final int type;

    protected FileStatus(long device, long inode, int mode) {
        this.device = device;
        this.inode = inode;
        this.type = mode & TYPE_BITS;
    }

    /**
     * Asks again, with no allocation. False if the descriptor no longer leads to this file. One thread at a time may
     * call this and the two methods below.
     */
    public abstract boolean refresh(int descriptor);

    public abstract long size();

    public abstract long modifiedMicros();

    public final boolean isRegular() {
        return type == REGULAR;
    }

    public final boolean isSocket() {
        return type == SOCKET;
    }

    /** Whether another process takes the bytes as they come, and so may act on them, or stop taking them. */
    public final boolean hasReader() {
        return type == PIPE || type == SOCKET;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof FileStatus
                && ((FileStatus) other).inode == inode
                && ((FileStatus) other).device == device;
    }

    @Override
    public final int hashCode() {
        return Long.hashCode(inode * 31 + device);
    }
}
