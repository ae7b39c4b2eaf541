package dev.systally.runtime.cure.write;

import dev.systally.runtime.cure.BatchCounts;
import dev.systally.runtime.cure.Reason;
import java.io.IOException;

/**
 * Whether batching pays for a target. Files with the same label share one, so a file that is opened for each request is
 * batched from its first write. Threads share it without a lock: a lost update only moves a decision by a write or two.
 */
final class Payoff {
    /** This many small writes within {@code batch.delay} engage a target. */
    private static final int RUN = 8;

    /** A file that is open for random access is seldom left after a write or two, and its seeks are saved too. */
    private static final int RUN_AMONG_SEEKS = 2;

    /** A batch costs a write, an fstat and perhaps an lseek. */
    private static final int FLUSH_COST = 3;

    /** The timer adds a wake-up and two waits. */
    private static final int TIMER_COST = 6;

    private static final int FIRST_CREDIT = 8;
    private static final int MOST_CREDIT = 64;
    // A target that backs off tries again after so many writes, and after twice as many each time that it fails.
    private static final int SHORTEST_REST = 16;
    private static final int LONGEST_REST = 1024;
    private static final int LARGE_WRITES_WORTH_A_WORD = 100;

    final BatchCounts counts;
    private final long windowNanos;

    /** The syscalls that batching has lately saved, less those that it cost. The target is engaged while above 0. */
    private int credit;

    private int run;
    private long runStart = System.nanoTime();
    private int largeInARow;

    /** How many writes go straight through before the next try. */
    private int rest;

    private int nextRest = SHORTEST_REST;
    private volatile boolean ended;

    Payoff(BatchCounts counts, long windowNanos) {
        this.counts = counts;
        this.windowNanos = windowNanos;
    }

    /** Notes a small write that found no batch to join, and says whether to start one with it. */
    boolean admits(WriteHandle handle) {
        if (ended) {
            return false;
        }
        if (rest > 0) {
            rest--;
            return false;
        }
        if (credit > 0) {
            return true;
        }
        largeInARow = 0;
        long now = System.nanoTime();
        if (now - runStart > windowNanos) {
            runStart = now;
            run = 0;
        }
        if (++run <= (handle.descriptor.cursor == null ? RUN : RUN_AMONG_SEEKS)) {
            return false;
        }
        run = 0;
        credit = FIRST_CREDIT;
        return true;
    }

    void sawLargeWrite() {
        if (credit <= 0
                && !ended
                && largeInARow < LARGE_WRITES_WORTH_A_WORD
                && ++largeInARow == LARGE_WRITES_WORTH_A_WORD) {
            counts.whyNot = "its writes are already large";
        }
    }

    /** The toll is the writes that its flush took, less the reads that it answered. */
    void flushed(int writes, int bytes, int toll, Reason reason) {
        counts.held(writes, bytes);
        if (ended) {
            return;
        }
        int left = Math.min(
                MOST_CREDIT, credit + writes - (toll - 1) - (reason == Reason.TIMER ? TIMER_COST : FLUSH_COST));
        if (left == MOST_CREDIT) {
            nextRest = SHORTEST_REST;
        }
        if (left > 0 || reason == Reason.STOP) {
            credit = left;
            counts.whyNot = null;
        } else {
            backOff("too few writes came between one flush and the next");
        }
    }

    /** It ends batching for good: a logger answers a failure by opening its file again. */
    void failed(int writes, int bytes, IOException cause) {
        ended = true;
        counts.held(writes, bytes);
        counts.whyNot = "a flush failed: " + cause.getMessage();
    }

    /** Lets a few writes through before the next try, for a reason that may soon pass. */
    void rest(String why) {
        rest = SHORTEST_REST;
        counts.whyNot = why;
    }

    void backOff(String why) {
        credit = 0;
        rest = nextRest;
        nextRest = Math.min(LONGEST_REST, 2 * nextRest);
        counts.whyNot = why;
    }
}
