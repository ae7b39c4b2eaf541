package dev.systally.install;

import dev.systally.collector.model.BatchTarget;
import dev.systally.runtime.cure.BatchCounts;
import dev.systally.runtime.cure.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Copies batching's counts into the collector's model. Use it only once their package is defined: see {@link BootClasses}. */
final class BatchTargets {
    private BatchTargets() {}

    static List<BatchTarget> read(String mode) {
        List<BatchTarget> targets = new ArrayList<>();
        for (BatchCounts counts : BatchCounts.all(mode)) {
            Map<String, Long> flushes = new HashMap<>();
            for (Reason reason : Reason.values()) {
                if (counts.flushes(reason) > 0) {
                    flushes.put(reason.name().toLowerCase(Locale.ROOT), counts.flushes(reason));
                }
            }
            String whyNot = counts.whyNot;
            if (counts.heldWrites() > 0 || whyNot != null) {
                targets.add(new BatchTarget(
                        counts.mode,
                        counts.target,
                        counts.heldWrites(),
                        counts.heldBytes(),
                        flushes,
                        counts.lostBytes(),
                        whyNot));
            }
        }
        return targets;
    }
}
