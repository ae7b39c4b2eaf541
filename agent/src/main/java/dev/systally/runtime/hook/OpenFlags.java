package dev.systally.runtime.hook;

/** What an open asked for, whichever of the JDK's three forms its flags have. */
final class OpenFlags {
    private static final int O_ACCMODE = 0x3;
    private static final int O_EXCL = 0x80;
    private static final int O_TRUNC = 0x200;
    private static final int O_DSYNC = 0x1000;

    // RandomAccessFile's own.
    private static final int READ_WRITE = 2;
    private static final int SYNC_OR_DSYNC = 4 | 8;

    private OpenFlags() {}

    static boolean writes(Call open) {
        return has(open, O_ACCMODE, READ_WRITE) || open.method.rule == CountingRule.OPEN_OUTPUT;
    }

    /** Whether the file is new, or loses what it held. */
    static boolean startsAfresh(Call open) {
        return has(open, O_EXCL | O_TRUNC, 0) || (open.method.rule == CountingRule.OPEN_OUTPUT && open.flags == 0);
    }

    /** Whether each write waits for the disk. O_SYNC has the bit of O_DSYNC too. */
    static boolean writesThrough(Call open) {
        return has(open, O_DSYNC, SYNC_OR_DSYNC);
    }

    private static boolean has(Call open, int ofKernel, int ofRandomAccess) {
        CountingRule rule = open.method.rule;
        return (open.flags
                        & (rule == CountingRule.OPEN
                                ? ofKernel
                                : rule == CountingRule.OPEN_RANDOM ? ofRandomAccess : 0))
                != 0;
    }
}
