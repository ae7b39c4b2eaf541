package dev.systally.collector.report;

import dev.systally.collector.model.BatchTarget;
import dev.systally.collector.model.Direction;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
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

    /** Most writes first. */
    static List<BatchRow> in(Snapshot snapshot) {
        Map<String, Long> unheld = unheld(snapshot);
        List<BatchRow> rows = new ArrayList<>();
        for (BatchTarget batch : snapshot.batches()) {
            long passedThrough = Math.min(unheld.getOrDefault(batch.target(), 0L), batch.mostPassedThrough());
            rows.add(new BatchRow(batch, Math.max(0, passedThrough)));
        }
        rows.removeIf(row -> row.writesAsked() == 0 && row.syscallsMade() == 0 && row.batch.lostBytes() == 0);
        rows.sort(Comparator.comparingLong(BatchRow::writesAsked)
                .reversed()
                .thenComparing(row -> row.batch.target())
                .thenComparing(row -> row.batch.mode()));
        return rows;
    }

    /** By target, the calls that were no flush. */
    static Map<String, Long> unheld(Snapshot snapshot) {
        // A flush is counted among the target's writes, so the rest of those went straight out.
        Map<String, Long> unheld = new HashMap<>();
        for (Flow flow : snapshot.flows()) {
            if (flow.direction() == Direction.WRITE) {
                unheld.merge(flow.target(), flow.calls(), Long::sum);
            }
        }
        for (BatchTarget batch : snapshot.batches()) {
            unheld.merge(batch.target(), -batch.totalFlushes(), Long::sum);
        }
        return unheld;
    }

    BatchTarget batch() {
        return batch;
    }

    long writesAsked() {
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
