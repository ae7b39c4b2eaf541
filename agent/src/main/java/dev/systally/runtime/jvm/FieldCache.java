package dev.systally.runtime.jvm;

import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Stable;
import org.jspecify.annotations.Nullable;

/**
 * Reads one field of any object that has it, and knows its place in the first two classes that it meets. A probe runs
 * just after a syscall, with cold caches, and reflection would touch several more cache lines for each field. From a
 * static final field, the JIT compilers reduce a read to a check of the class and one load.
 */
public abstract class FieldCache {
    // Threads may race to fill these. Whichever place a thread or compiled code has seen is right for its own class.
    @Stable
    private @Nullable FieldPlace first;

    @Stable
    private @Nullable FieldPlace second;

    @ForceInline
    public final @Nullable Object of(@Nullable Object object) throws IllegalAccessException {
        if (object == null) {
            return null;
        }
        FieldPlace place = first;
        if (place != null && place.fits(object)) {
            return place.read(object);
        }
        place = second;
        return place != null && place.fits(object) ? place.read(object) : miss(object);
    }

    /** The same for an int, with no box. Gives 0 for null. */
    @ForceInline
    public final int intOf(@Nullable Object object) throws IllegalAccessException {
        FieldPlace place = first;
        if (object != null && place != null && place.fitsAsInt(object)) {
            return place.readInt(object);
        }
        Object value = object == null ? null : miss(object);
        return value == null ? 0 : (Integer) value;
    }

    @DontInline
    private @Nullable Object miss(Object object) throws IllegalAccessException {
        FieldPlace one = first;
        FieldPlace other = second;
        if (one != null) {
            one.type.yieldTo(object.getClass());
        }
        if (other != null) {
            other.type.yieldTo(object.getClass());
        }
        return lookUp(object);
    }

    /** Reads the field of an object whose class has no place here, and may {@link #offer} one. */
    protected abstract @Nullable Object lookUp(Object object) throws IllegalAccessException;

    /** Keeps the place if there is room. */
    protected final void offer(FieldPlace place) {
        if (first == null) {
            first = place;
        } else if (second == null && first != place) {
            second = place;
        }
    }
}
