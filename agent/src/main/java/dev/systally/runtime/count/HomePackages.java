package dev.systally.runtime.count;

import java.net.URL;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The packages that are surely the application's, which tells its code from a library that {@link CodeOwner} has not heard
 * of. Libraries come in jars, so a folder of classes is proof. The main class is none: it may be a framework's.
 */
public final class HomePackages {
    /** Each stands for all that is below it, as a team's other modules are. */
    private static final Set<String> ROOTS = ConcurrentHashMap.newKeySet();

    private HomePackages() {}

    /** Notes where a class was loaded from. The caller bounds the number of packages. */
    public static void loaded(String className, URL from) {
        String path = from.getPath();
        if (path.contains("-INF/classes")
                || (path.endsWith("/") && from.getProtocol().equals("file"))) {
            ROOTS.add(rootOf(className));
        }
    }

    static boolean have(String className) {
        return ROOTS.contains(rootOf(className));
    }

    /** Such as {@code com.acme.}, or {@code io.github.acme.} for a name that many share. */
    private static String rootOf(String className) {
        int words = className.startsWith("io.github.") || className.startsWith("com.github.") ? 3 : 2;
        int end = 0;
        for (int word = 0; word < words && className.indexOf('.', end) >= 0; word++) {
            end = className.indexOf('.', end) + 1;
        }
        return className.substring(0, end);
    }

    static void reset() {
        ROOTS.clear();
    }
}
