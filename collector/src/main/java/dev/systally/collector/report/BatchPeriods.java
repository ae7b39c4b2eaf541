package dev.systally.collector.report;

import dev.systally.collector.model.BatchTarget;
import dev.systally.collector.model.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps the calls that a target got while its mode was off out of batching's figures. The counters do not tell a call
 * that batching let through from one that it was never offered, but the moments of change do.
 */
final class BatchPeriods {
    /** By mode, and then by target: the calls let through in the periods that have ended. */
    private final Map<String, Map<String, Long>> passedThrough = new HashMap<>();

    private UnheldCalls unheldAtStart = new UnheldCalls();
    private List<String> modesOn = List.of();
    private boolean changed;

    void end(Snapshot now, List<String> modes) {
        UnheldCalls unheld = new UnheldCalls(now);
        for (String mode : modes) {
            Map<String, Long> ofMode = passedThrough.computeIfAbsent(mode, any -> new HashMap<>());
            unheld.of(mode)
                    .forEach(
                            (target, calls) -> ofMode.merge(target, calls - unheldAtStart.of(mode, target), Long::sum));
        }
        modesOn = List.of();
        changed = true;
    }

    void begin(Snapshot now, List<String> modes) {
        unheldAtStart = new UnheldCalls(now);
        modesOn = modes;
    }

    Snapshot applyTo(Snapshot now) {
        if (!changed || now.batches().isEmpty()) {
            return now;
        }
        UnheldCalls unheld = new UnheldCalls(now);
        List<BatchTarget> batches = new ArrayList<>();
        for (BatchTarget batch : now.batches()) {
            String target = batch.target();
            long calls = passedThrough.getOrDefault(batch.mode(), Map.of()).getOrDefault(target, 0L);
            if (modesOn.contains(batch.mode())) {
                calls += unheld.of(batch.mode(), target) - unheldAtStart.of(batch.mode(), target);
            }
            batches.add(batch.passingThroughAtMost(Math.max(0, calls)));
        }
        return now.toBuilder().batches(batches).build();
    }
}
