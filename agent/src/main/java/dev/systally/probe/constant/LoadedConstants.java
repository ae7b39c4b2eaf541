package dev.systally.probe.constant;

import dev.systally.probe.Members;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.misc.Unsafe;

/**
 * At an attach, reads the classes that have loaded already. It reads their constant pools in the JVM, since asking their
 * loaders for class files would run the application's code.
 */
final class LoadedConstants {
    private final Method poolOf;
    private final Method size;
    private final Method tagAt;
    private final Method textAt;
    private final Method stringAt;

    private LoadedConstants() throws ReflectiveOperationException {
        poolOf = Members.opened(Class.class.getDeclaredMethod("getConstantPool"), Class.class);
        Class<?> pool = poolOf.getReturnType();
        size = Members.opened(pool.getMethod("getSize"), pool);
        tagAt = Members.opened(pool.getMethod("getTagAt", int.class), pool);
        textAt = Members.opened(pool.getMethod("getUTF8At", int.class), pool);
        stringAt = Members.opened(pool.getMethod("getStringAt", int.class), pool);
    }

    static void read(Instrumentation instrumentation, Constants constants) {
        try {
            LoadedConstants pools = new LoadedConstants();
            List<Class<?>> unread = new ArrayList<>();
            for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
                if (constants.isApplications(loaded.getClassLoader(), loaded.getName())
                        && instrumentation.isModifiableClass(loaded)
                        && !pools.read(loaded)) {
                    unread.add(loaded);
                }
            }
            offerAgain(instrumentation, unread);
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            // This JVM keeps its pools to itself, so more names are folded.
        }
    }

    /** Returns false if it has strings that could not be read. */
    private boolean read(Class<?> loaded) throws ReflectiveOperationException {
        Object pool = poolOf.invoke(loaded);
        ClassText text = new ClassText();
        List<Integer> strings = new ArrayList<>();
        for (int i = (int) size.invoke(pool) - 1; i > 0; i--) {
            String tag = tag(pool, i);
            String found = tag.equals("UTF8") ? (String) textAt.invoke(pool, i) : "";
            if (tag.equals("STRING")) {
                strings.add(i);
            } else if (!found.isEmpty() && found.length() <= ClassText.LONGEST) {
                text.take(found);
            }
        }
        if (!text.wantsStrings() || strings.isEmpty()) {
            return true;
        }
        // HotSpot has no place for a class's strings until it has linked it, and does not check.
        if (Unsafe.getUnsafe().shouldBeInitialized(loaded)) {
            return false;
        }
        for (Integer index : strings) {
            String found = (String) stringAt.invoke(pool, index);
            text.takeString(found.length() <= ClassText.LONGEST ? found : "");
        }
        return true;
    }

    private String tag(Object pool, int index) throws IllegalAccessException {
        try {
            return ((Enum<?>) tagAt.invoke(pool, index)).name();
        } catch (InvocationTargetException unknownKind) {
            return "";
        }
    }

    /** Has the JVM show their class files to {@link Constants}. One that cannot be linked cancels its whole batch. */
    private static void offerAgain(Instrumentation instrumentation, List<Class<?>> classes) {
        try {
            if (!classes.isEmpty()) {
                instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
            }
        } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
            if (classes.size() > 1) {
                offerAgain(instrumentation, classes.subList(0, classes.size() / 2));
                offerAgain(instrumentation, classes.subList(classes.size() / 2, classes.size()));
            }
        }
    }
}
