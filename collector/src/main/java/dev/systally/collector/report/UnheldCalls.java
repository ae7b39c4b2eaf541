package dev.systally.collector.report;

import dev.systally.collector.model.BatchTarget;
import dev.systally.collector.model.Direction;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.Snapshot;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/** The reads and writes of a snapshot that went straight to the kernel: all of them, less batching's own. */
final class UnheldCalls {
    private final Map<Direction, Map<String, Long>> calls = new EnumMap<>(Direction.class);

    /** None at all. */
    UnheldCalls() {}

    UnheldCalls(Snapshot snapshot) {
        for (Flow flow : snapshot.flows()) {
            Direction direction = flow.direction();
            if (direction != null) {
                byTarget(direction).merge(flow.target(), flow.calls(), Long::sum);
            }
        }
        for (BatchTarget batch : snapshot.batches()) {
            byTarget(batch.direction()).merge(batch.target(), -batch.totalFlushes(), Long::sum);
        }
    }

    /** By target, those that the mode could have taken. */
    Map<String, Long> of(String mode) {
        return byTarget(BatchTarget.directionOf(mode));
    }

    long of(String mode, String target) {
        return of(mode).getOrDefault(target, 0L);
    }

    private Map<String, Long> byTarget(Direction direction) {
        return calls.computeIfAbsent(direction, any -> new HashMap<>());
    }
}
