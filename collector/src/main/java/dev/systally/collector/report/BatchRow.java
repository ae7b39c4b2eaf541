package dev.systally.collector.report;

import dev.systally.collector.model.BatchTarget;
import dev.systally.collector.model.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** What the application asked of one target, and what batching made of it. */
final class BatchRow {
    private final BatchTarget batch;
    private final long passedThrough;

    private BatchRow(BatchTarget batch, long passedThrough) {
        this.batch = batch;
        this.passedThrough = passedThrough;
    }

    /** Most calls first. */
    static List<BatchRow> in(Snapshot snapshot) {
        UnheldCalls unheld = new UnheldCalls(snapshot);
        List<BatchRow> rows = new ArrayList<>();
        for (BatchTarget batch : snapshot.batches()) {
            long passedThrough = Math.min(unheld.of(batch.mode(), batch.target()), batch.mostPassedThrough());
            rows.add(new BatchRow(batch, Math.max(0, passedThrough)));
        }
        rows.removeIf(row -> row.callsAsked() == 0 && row.syscallsMade() == 0 && row.batch.lostBytes() == 0);
        rows.sort(Comparator.comparingLong(BatchRow::callsAsked)
                .reversed()
                .thenComparing(row -> row.batch.target())
                .thenComparing(row -> row.batch.mode()));
        return rows;
    }

    BatchTarget batch() {
        return batch;
    }

    long callsAsked() {
        return batch.heldWrites() + passedThrough;
    }

    long syscallsMade() {
        return batch.totalFlushes() + passedThrough;
    }

    /** The syscalls made, by reason: the commonest flush first, and last the calls that were not held. */
    Map<String, Long> reasons() {
        Map<String, Long> reasons = RouteRow.mostFirst(batch.flushes());
        if (passedThrough > 0) {
            reasons.put(FlushReasons.NOT_HELD, passedThrough);
        }
        return reasons;
    }
}
