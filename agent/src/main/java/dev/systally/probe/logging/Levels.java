package dev.systally.probe.logging;

import dev.systally.probe.Members;
import dev.systally.runtime.hook.Cures;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** Tells which events are errors. Only batching asks, so no level is read while it is off. */
final class Levels extends ClassValue<Boolean> {
    private static final int RETHINK_EVERY = 64;

    private final Members.FieldReader stored = Members.fieldIfPresent("level");
    private final Members.MethodCaller level = Members.method("getLevel");
    private final Members.FieldReader number;
    private final int lowest;
    private final int highest;

    /** A level that is common and no error. Nearly every event has it in a field, and then nothing need be called. */
    private volatile WeakReference<@Nullable Object> mild = new WeakReference<>(null);

    private int misses;

    /** A level is an error if the field of this name is within these bounds. */
    Levels(String field, int lowest, int highest) {
        number = Members.field(field);
        this.lowest = lowest;
        this.highest = highest;
    }

    /** SEVERE, which JBoss calls ERROR, and above. */
    static Levels ofJul() {
        return new Levels("value", 1000, Integer.MAX_VALUE);
    }

    @SuppressWarnings("ReferenceEquality")
    boolean mustFlush(@Nullable Object event) throws ReflectiveOperationException {
        if (!Cures.areOn() || event == null) {
            return false;
        }
        Object held = stored.of(event);
        if (held != null && held == mild.get()) {
            return false;
        }
        Object told = get(event.getClass()) ? level.of(event) : null;
        Integer value = (Integer) number.of(told);
        boolean error = value != null && value >= lowest && value <= highest;
        if (!error && told != null && told == held && misses++ % RETHINK_EVERY == 0) {
            mild = new WeakReference<>(told);
        }
        return error;
    }

    /** Whether events of this class have a level. Those of an access log have none. */
    @Override
    protected Boolean computeValue(Class<?> event) {
        try {
            return level.get(event) != null;
        } catch (IllegalStateException noSuchMethod) {
            return false;
        }
    }
}
