package dev.systally.install;

import dev.systally.probe.Members;
import java.io.File;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's native library for networking, which reads {@code java.net.preferIPv4Stack} each time that the JDK loads it.
 * The first file channel loads it too, and batching needs one before {@code main} has had its say.
 */
final class NetLibrary {
    private static final String FILE = File.separator + System.mapLibraryName("net");

    private final Map<String, Object> libraries;
    private final Set<?> names;

    @SuppressWarnings("unchecked")
    private NetLibrary() throws ReflectiveOperationException {
        if (Runtime.version().feature() < 15) {
            libraries = (Map<String, Object>) read(ClassLoader.class, "systemNativeLibraries", null);
            names = (Set<?>) read(ClassLoader.class, "loadedLibraryNames", null);
        } else {
            Object ofBoot = read(Class.forName("jdk.internal.loader.BootLoader"), "NATIVE_LIBS", null);
            libraries = (Map<String, Object>) read(ofBoot.getClass(), "libraries", ofBoot);
            names = (Set<?>) read(ofBoot.getClass(), "loadedLibraryNames", null);
        }
    }

    /** Null if it is loaded, or this JDK keeps its libraries in another way. */
    static @Nullable NetLibrary ifNotLoaded() {
        try {
            NetLibrary library = new NetLibrary();
            return library.path() == null ? library : null;
        } catch (ReflectiveOperationException | RuntimeException e) {
            return null;
        }
    }

    /** Has the JDK load it once more at the first use of the network. Its natives are found meanwhile. */
    void loadAgainWhenUsed() {
        String path = path();
        if (path != null) {
            libraries.put(path + " (systally)", libraries.get(path));
            names.remove(path);
            libraries.remove(path);
        }
    }

    private @Nullable String path() {
        for (String path : libraries.keySet()) {
            if (path.endsWith(FILE)) {
                return path;
            }
        }
        return null;
    }

    private static Object read(Class<?> declarer, String name, @Nullable Object owner)
            throws ReflectiveOperationException {
        Field field = Members.opened(declarer.getDeclaredField(name), declarer);
        return field.get(owner);
    }
}
