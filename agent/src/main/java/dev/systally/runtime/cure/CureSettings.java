package dev.systally.runtime.cure;

import dev.systally.runtime.hook.NativeCode;
import java.util.function.Predicate;

/** The {@code batch} options, as the cures need them. Set once, before a cure is made. */
public class CureSettings {
    public boolean logs;
    public boolean files;
    public boolean reads;

    /** Whether {@code batch.include} names the targets, so that the user has vouched for each. */
    public boolean namesTargets;

    public int size;
    public long delayNanos;
    public long socketDelayNanos;

    /** It is given a path, {@code stdout}, {@code stderr} or a socket's label, from inside a hook. */
    public final Predicate<String> targets;

    public CureSettings(Predicate<String> targets) {
        this.targets = targets;
    }

    /** Whether native code, whose calls no cure sees, could touch a target that the user has not vouched for. */
    public final boolean mustHeedNativeCode() {
        return !namesTargets && NativeCode.isPresent();
    }
}
