package dev.systally.runtime.cure.outbound;

import dev.systally.runtime.cure.BatchCounts;
import dev.systally.runtime.label.Target;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Finds the {@link TargetPacing} of a target, in one mode. */
public final class TargetPacings {
    private final String mode;
    private final Predicate<String> allowed;

    /** Targets are capped where they are made, which caps this too. */
    private final ConcurrentHashMap<Target, TargetPacing> targets = new ConcurrentHashMap<>();

    public TargetPacings(String mode, Predicate<String> allowed) {
        this.mode = mode;
        this.allowed = allowed;
    }

    public TargetPacing of(Target target) {
        TargetPacing known = targets.get(target);
        if (known != null) {
            return known;
        }
        BatchCounts counts = BatchCounts.of(mode, target.label);
        TargetPacing made = new TargetPacing(counts, allowed.test(target.label));
        known = targets.putIfAbsent(target, made);
        return known == null ? made : known;
    }
}
