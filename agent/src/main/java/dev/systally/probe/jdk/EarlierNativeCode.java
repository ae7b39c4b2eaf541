package dev.systally.probe.jdk;

import dev.systally.probe.Members;
import dev.systally.runtime.hook.NativeCode;
import java.util.Set;
import jdk.internal.misc.Unsafe;

/** Finds the native code that came in before the hooks did. */
public final class EarlierNativeCode {
    private EarlierNativeCode() {}

    public static void learn() {
        // Any other launcher is a native program that the JVM is a part of.
        if (!"SUN_STANDARD".equals(System.getProperty("sun.java.launcher"))) {
            NativeCode.notePresent();
        }
        if (hasRun("jdk.internal.foreign.abi.DowncallLinker")
                || hasRun("jdk.internal.foreign.abi.ProgrammableInvoker")) {
            NativeCode.notePresent();
        }
        try {
            for (Object path : libraries()) {
                NativeCode.noteLibrary((String) path);
            }
        } catch (ReflectiveOperationException | RuntimeException e) {
            NativeCode.notePresent();
        }
    }

    private static boolean hasRun(String className) {
        try {
            return !Unsafe.getUnsafe().shouldBeInitialized(Class.forName(className, false, null));
        } catch (ClassNotFoundException inAnotherJdk) {
            return false;
        }
    }

    private static Object[] libraries() throws ReflectiveOperationException {
        Class<?> keeper = Runtime.version().feature() < 15
                ? ClassLoader.class
                : Class.forName("jdk.internal.loader.NativeLibraries");
        Set<?> paths = (Set<?>) Members.opened(keeper.getDeclaredField("loadedLibraryNames"), keeper)
                .get(null);
        // The JDK guards it so, where it is not a concurrent set.
        synchronized (paths) {
            return paths.toArray();
        }
    }
}
