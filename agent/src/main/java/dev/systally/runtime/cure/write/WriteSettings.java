package dev.systally.runtime.cure.write;

import java.io.File;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The options that govern the batching of logs and files, and where the bytes wait. Set once, before the cure is made. */
public final class WriteSettings {
    public boolean logs;
    public boolean files;

    /** Whether {@code batch.include} names the targets, so that the user has vouched for each. */
    public boolean namesTargets;

    public int size;
    public long delayNanos;

    /** Of {@link #slots} empty slots, to be kept until the cure has stopped and is empty. */
    public long address;

    public int slots;

    /** False if the slots are plain memory, which nobody will recover. */
    public boolean spooled;

    /** The spool, if a store to it takes free space on its disk. */
    public @Nullable File spoolThatNeedsSpace;

    final Predicate<String> targets;

    /** {@code targets} is given a path, {@code stdout} or {@code stderr}, from inside a hook. */
    public WriteSettings(Predicate<String> targets) {
        this.targets = targets;
    }

    long mostHeld() {
        return (long) slots * size;
    }
}
