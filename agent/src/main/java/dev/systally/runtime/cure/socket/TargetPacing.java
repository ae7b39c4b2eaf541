package dev.systally.runtime.cure.socket;

import dev.systally.runtime.cure.BatchCounts;

/**
 * What the connections of one target have learnt, for the next one to start from. They all write it with no lock: a
 * mix of two verdicts is as good a start as either.
 */
final class TargetPacing {
    final BatchCounts counts;

    /** Whether {@code batch.include} and {@code batch.exclude} let it be batched. */
    final boolean allowed;

    // As in SocketPacing.
    int threshold = SocketPacing.FIRST_THRESHOLD;
    int demerits;
    long backedOffUntil;

    TargetPacing(BatchCounts counts, boolean allowed) {
        this.counts = counts;
        this.allowed = allowed;
    }
}
