package dev.systally.runtime.cure.outbound;

import dev.systally.runtime.cure.BatchCounts;
import org.jspecify.annotations.Nullable;

/**
 * What the connections of one target have learnt, for the next one to start from. They all write it with no lock: a
 * mix of two verdicts is as good a start as either.
 */
public final class TargetPacing {
    /** A socket that has made this many small writes is worth a line in the report. */
    private static final int HOT = 255;

    public final BatchCounts counts;

    /** Why the options do not let it be batched. */
    public final @Nullable String refusal;

    // As in SocketPacing.
    int threshold = SocketPacing.FIRST_THRESHOLD;
    int demerits;
    long backedOffUntil;

    public TargetPacing(BatchCounts counts, boolean allowed) {
        this.counts = counts;
        refusal = allowed ? null : "batch.include or batch.exclude leaves it out";
    }

    public void explain(String why) {
        if (counts.whyNot != why) {
            counts.whyNot = why;
        }
    }

    /** Follows a small write that went straight out, after so many others on its socket. */
    public void passed(int earlier, @Nullable String why) {
        if (earlier == HOT && counts.whyNot == null && counts.heldWrites() == 0) {
            explain(why != null ? why : "a read, a pause or other output comes between its small writes");
        }
    }
}
