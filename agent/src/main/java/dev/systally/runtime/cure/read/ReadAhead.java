package dev.systally.runtime.cure.read;

import dev.systally.runtime.cure.BatchCounts;

/**
 * How far to read ahead for a target. Files with the same label share one, so a file that is opened for each request is
 * served from its first read. Threads share it without a lock: a lost update only moves a decision by a read or two.
 */
final class ReadAhead {
    /** A pread of this much costs little more than one of a byte. */
    static final int SMALLEST = 1024;

    /** A window that is used up is followed by one this many times as large. */
    private static final int GROWTH = 8;

    /** Windows in a row that served nothing but the read that filled them, before a rest. */
    private static final int MOST_FRUITLESS = 3;

    private static final int SHORTEST_REST = 16;

    /** A try costs about as much as two reads, so this keeps the tries under a thousandth of a hopeless workload. */
    private static final int LONGEST_REST = 8192;

    private static final int FIRST_CALLS = 2;
    private static final int MOST_CALLS_BEFORE_LOOKING = 32;

    final BatchCounts counts;

    /** A file is looked at, which takes an fstat, only once it has made more small reads and seeks than this. */
    int callsBeforeLooking = FIRST_CALLS;

    /** What the last file left of the longest rest, for the next to finish. */
    int restLeft;

    private final int largest;
    private int size = SMALLEST;
    private int fruitless;
    private int nextRest = SHORTEST_REST;

    ReadAhead(BatchCounts counts, int largest) {
        this.counts = counts;
        this.largest = Math.max(SMALLEST, Math.min(largest, WindowBuffer.BYTES));
    }

    /** Judges a file that was looked at, by the reads that it was spared. */
    void closed(int saved, int rest) {
        restLeft = nextRest == LONGEST_REST ? rest : 0;
        int patience = Math.min(MOST_CALLS_BEFORE_LOOKING, Math.max(FIRST_CALLS, 2 * callsBeforeLooking));
        callsBeforeLooking = saved >= FIRST_CALLS ? 0 : patience;
    }

    /** Never less than the read needs, nor than lets one more like it be served. */
    int sizeFor(long read) {
        return (int) Math.max(read, Math.min(largest, Math.max(size, 2 * read)));
    }

    /**
     * Judges a window that has ended. Returns how many small reads should go without a window before the next try.
     *
     * @param served how many reads it answered besides the one that filled it
     * @param used how far into it they got
     * @param usedUp whether the reads go on where it ends
     */
    int judge(int served, long used, boolean usedUp) {
        size = (int) Math.max(SMALLEST, Math.min(largest, usedUp ? GROWTH * Math.max(size, used) : 2 * used));
        if (served > 0 || usedUp) {
            fruitless = 0;
            nextRest = served > MOST_FRUITLESS ? SHORTEST_REST : nextRest;
            if (counts.whyNot != null) {
                counts.whyNot = null;
            }
        } else if (++fruitless >= MOST_FRUITLESS) {
            counts.whyNot = "its reads are far apart, or other input comes between them";
            nextRest = Math.min(LONGEST_REST, 2 * nextRest);
            return nextRest;
        }
        return 0;
    }
}
