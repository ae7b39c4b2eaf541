package dev.systally.runtime.fd;

/** The flags of open(2), on Linux. */
public final class OpenFlags {
    public static final int UNKNOWN = -1;

    public static final int WRONLY = 01;
    public static final int RDWR = 02;
    public static final int CREAT = 0100;
    public static final int EXCL = 0200;
    public static final int TRUNC = 01000;
    public static final int APPEND = 02000;
    public static final int NONBLOCK = 04000;

    /** O_SYNC includes this bit. */
    public static final int DSYNC = 010000;

    /** x86 and ARM swap O_DIRECT and O_DIRECTORY. No cure has a use for a directory, so this is both. */
    public static final int DIRECT = 040000 | 0200000;

    // The modes of RandomAccessFile.open0.
    private static final int RANDOM_READ_WRITE = 2;
    private static final int RANDOM_SYNC_OR_DSYNC = 4 | 8;

    private OpenFlags() {}

    public static int ofOutputStream(boolean appends) {
        return WRONLY | CREAT | (appends ? APPEND : TRUNC);
    }

    public static int ofRandomAccessFile(int mode) {
        return ((mode & RANDOM_READ_WRITE) != 0 ? RDWR | CREAT : 0) | ((mode & RANDOM_SYNC_OR_DSYNC) != 0 ? DSYNC : 0);
    }
}
