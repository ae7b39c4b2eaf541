package dev.systally.probe.constant;

import dev.systally.probe.LoadedPool;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.misc.Unsafe;

/** At an attach, reads the classes that have loaded already. */
final class LoadedConstants {
    private LoadedConstants() {}

    static void read(Instrumentation instrumentation, Constants constants) {
        try {
            List<Class<?>> unread = new ArrayList<>();
            for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
                if (constants.isApplications(loaded.getClassLoader(), loaded.getName(), loaded.getProtectionDomain())
                        && instrumentation.isModifiableClass(loaded)
                        && !read(loaded)) {
                    unread.add(loaded);
                }
            }
            offerAgain(instrumentation, unread);
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            // This JVM keeps its pools to itself, so more names are folded.
        }
    }

    /** Returns false if it has strings that could not be read. */
    private static boolean read(Class<?> loaded) throws ReflectiveOperationException {
        LoadedPool pool = new LoadedPool(loaded);
        ClassText text = new ClassText();
        List<Integer> strings = new ArrayList<>();
        for (int i = pool.size() - 1; i > 0; i--) {
            String tag = pool.tag(i);
            String found = tag.equals("UTF8") ? pool.text(i) : "";
            if (tag.equals("STRING")) {
                strings.add(i);
            } else if (!found.isEmpty() && found.length() <= ClassText.LONGEST) {
                text.take(found);
            }
        }
        if (!text.wantsStrings() || strings.isEmpty()) {
            return true;
        }
        if (Unsafe.getUnsafe().shouldBeInitialized(loaded)) {
            return false;
        }
        for (Integer index : strings) {
            String found = pool.string(index);
            text.takeString(found.length() <= ClassText.LONGEST ? found : "");
        }
        return true;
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
