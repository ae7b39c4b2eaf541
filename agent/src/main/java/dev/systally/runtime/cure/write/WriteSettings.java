package dev.systally.runtime.cure.write;

import dev.systally.runtime.cure.CureSettings;
import java.io.File;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The options, and where the bytes of logs and files wait. */
public final class WriteSettings extends CureSettings {
    /** Of {@link #slots} empty slots, to be kept until the cure has stopped and is empty. */
    public long address;

    public int slots;

    /** False if the slots are plain memory, which nobody will recover. */
    public boolean spooled;

    /** The spool, if a store to it takes free space on its disk. */
    public @Nullable File spoolThatNeedsSpace;

    public WriteSettings(Predicate<String> targets) {
        super(targets);
    }

    long mostHeld() {
        return (long) slots * size;
    }
}
