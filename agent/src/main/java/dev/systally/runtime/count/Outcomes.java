package dev.systally.runtime.count;

/**
 * The layout of one key's counters. Each call adds 1 to exactly one of the slots below {@link #BYTES}, so their sum is
 * the number of calls and a hook needs no separate add for it.
 */
public final class Outcomes {
    /** The first slots count successful calls by size: 0, 1, 4, 16 and so on up to 65,536 bytes, then the larger. */
    public static final int SIZES = 11;

    /** A successful call that carries no bytes. */
    public static final int DONE = 0;

    // A syscall that carries no bytes has no sizes, and these take their slots. The first two go over old ground.
    public static final int REPEAT = 1;
    public static final int FAILED_REPEAT = 2;

    /** It asked a descriptor for its size or position. */
    public static final int QUERY = 3;

    public static final int WOULD_BLOCK = 11;
    public static final int FAILED = 12;

    /** A poll or wait that found nothing. */
    public static final int EMPTY = 13;

    public static final int BYTES = 14;
    public static final int NANOS = 15;

    /** Timed writes to a socket after which the thread's next call was looked at. */
    public static final int WATCHED = 16;

    /** Those of them that another write to that socket followed at once. */
    public static final int FOLLOWED = 17;

    /** The calls that the route's first request made, if that was a heavy one. */
    public static final int BY_FIRST = 18;

    public static final int COUNT = 19;

    private Outcomes() {}

    public static int ofSize(long bytes) {
        return bytes == 0 ? 0 : Math.min(SIZES - 1, (67 - Long.numberOfLeadingZeros(bytes - 1)) >> 1);
    }

    public static long calls(long[] slots) {
        long calls = 0;
        for (int i = 0; i < BYTES; i++) {
            calls += slots[i];
        }
        return calls;
    }
}
