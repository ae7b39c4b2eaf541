package dev.systally.runtime.jvm;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Stable;
import org.jspecify.annotations.Nullable;

/** Where a field lies in the objects of exactly one class, which is held weakly. */
public final class FieldPlace {
    // None is 0, which the JIT compilers would not take for a constant.
    private static final int ABSENT = 1;
    private static final int REFERENCE = 2;
    private static final int INT = 3;

    /** Shared by the places in one class, so that checking the class again touches nothing new. */
    @Stable
    final WeakClass type;

    @Stable
    private final int sort;

    @Stable
    private final long offset;

    /** With no field, it notes that the class has none. Any other must be one that it {@link #suits}. */
    public FieldPlace(WeakClass type, @Nullable Field field) {
        this.type = type;
        this.sort = field == null ? ABSENT : field.getType() == int.class ? INT : REFERENCE;
        this.offset = field == null ? 0 : Platform.get().offsetOf(field);
    }

    /** Whether it is an instance field that holds a reference or an int. */
    public static boolean suits(Field field) {
        boolean readable = !field.getType().isPrimitive() || field.getType() == int.class;
        return readable && !Modifier.isStatic(field.getModifiers());
    }

    @ForceInline
    boolean fits(Object object) {
        return type.get() == object.getClass();
    }

    @ForceInline
    boolean fitsAsInt(Object object) {
        return sort == INT && fits(object);
    }

    /** The object must be of this place's class. */
    @ForceInline
    public @Nullable Object read(Object object) {
        if (sort == INT) {
            return readInt(object);
        }
        return sort == ABSENT ? null : Platform.get().getReference(object, offset);
    }

    @ForceInline
    int readInt(Object object) {
        return Platform.get().getInt(object, offset);
    }
}
