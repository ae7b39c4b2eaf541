package dev.systally.probe;

import dev.systally.probe.Members.MethodCaller;
import java.lang.reflect.InvocationTargetException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The constant pool of a loaded class, read in the JVM: asking its loader for the class file would run the application's code. */
public final class LoadedPool {
    private static final MethodCaller POOL = Members.method("getConstantPool");
    private static final MethodCaller SIZE = Members.method("getSize");
    private static final MethodCaller TAG = Members.method("getTagAt", int.class);
    private static final MethodCaller TEXT = Members.method("getUTF8At", int.class);
    private static final MethodCaller STRING = Members.method("getStringAt", int.class);
    private static final MethodCaller MEMBER = Members.method("getMemberRefInfoAt", int.class);

    private final @Nullable Object pool;

    public LoadedPool(Class<?> loaded) throws ReflectiveOperationException {
        pool = POOL.of(loaded);
    }

    /** Its constants are at the indexes from 1 to one less than this. */
    public int size() throws ReflectiveOperationException {
        return (Integer) Objects.requireNonNull(SIZE.of(pool));
    }

    /** Such as {@code UTF8}, {@code STRING} or {@code METHODREF}; empty for a kind that the JDK cannot name. */
    public String tag(int index) throws ReflectiveOperationException {
        try {
            return String.valueOf(TAG.of(pool, index));
        } catch (InvocationTargetException unknownKind) {
            return "";
        }
    }

    public String text(int index) throws ReflectiveOperationException {
        return String.valueOf(TEXT.of(pool, index));
    }

    /** Only for an initialised class: HotSpot has no place for strings until it has linked one, and does not check. */
    public String string(int index) throws ReflectiveOperationException {
        return String.valueOf(STRING.of(pool, index));
    }

    /** The class, name and descriptor of a field or method. It loads no class. */
    public String[] member(int index) throws ReflectiveOperationException {
        return (String[]) Objects.requireNonNull(MEMBER.of(pool, index));
    }

    boolean hasText(String wanted) throws ReflectiveOperationException {
        for (int i = size() - 1; i > 0; i--) {
            if (tag(i).equals("UTF8") && text(i).equals(wanted)) {
                return true;
            }
        }
        return false;
    }
}
