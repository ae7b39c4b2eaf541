package dev.systally.install;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringTokenizer;
import jdk.internal.misc.Unsafe;

/**
 * Defines the runtime in the boot loader, where the JDK's own classes can call it. Appending to the boot class path
 * instead would make the JVM print a warning, and limit class data sharing. Names have slashes.
 */
final class BootClasses {
    /** Those that are in the jar and not defined yet, in the order of their file. */
    private static final Map<String, Stored> LEFT = new LinkedHashMap<>();

    private static WeakReference<byte[]> classFiles = new WeakReference<>(null);

    private BootClasses() {}

    /** Comes first. The build lists the classes, each with its length. */
    static synchronized void readList() throws IOException {
        String text = new String(resource("boot-classes.txt"), StandardCharsets.ISO_8859_1);
        int start = 0;
        for (StringTokenizer words = new StringTokenizer(text); words.hasMoreTokens(); ) {
            Stored stored = new Stored(words.nextToken(), start, Integer.parseInt(words.nextToken()));
            LEFT.put(stored.name, stored);
            start += stored.length;
        }
    }

    /** Defines one class, whose supertypes are there already, and does not initialise it. */
    static synchronized Class<?> define(String name) throws IOException {
        return define(Objects.requireNonNull(LEFT.remove(name), name));
    }

    /** The same for a class that is not in the jar. */
    static Class<?> define(String name, byte[] classFile) {
        return define(name, classFile, 0, classFile.length);
    }

    /**
     * Defines and initialises the classes of one package, such as {@code dev/systally/runtime/cure/}, without its
     * subpackages. Nothing is left for a hook to load. Call it before loading any class that names one of them.
     */
    static synchronized void definePackage(String prefix) throws IOException, ClassNotFoundException {
        ArrayDeque<Stored> waiting = new ArrayDeque<>();
        for (Iterator<Stored> left = LEFT.values().iterator(); left.hasNext(); ) {
            Stored next = left.next();
            if (next.folderLength <= prefix.length() && next.name.startsWith(prefix)) {
                waiting.add(next);
                left.remove();
            }
        }
        for (Class<?> defined : defineAll(waiting)) {
            Class.forName(defined.getName(), true, null);
        }
    }

    private static List<Class<?>> defineAll(ArrayDeque<Stored> waiting) throws IOException {
        List<Class<?>> defined = new ArrayList<>();
        for (int refusals = 0; !waiting.isEmpty(); ) {
            Stored next = waiting.remove();
            try {
                defined.add(define(next));
                refusals = 0;
            } catch (NoClassDefFoundError supertypeIsWaiting) {
                // Asking the JVM is quicker than reading each class for its supertypes, since few come too early.
                waiting.add(next);
                if (++refusals > waiting.size()) {
                    throw supertypeIsWaiting;
                }
            }
        }
        return defined;
    }

    private static Class<?> define(Stored stored) throws IOException {
        byte[] all = classFiles.get();
        if (all == null) {
            all = resource("boot-classes.bin");
            classFiles = new WeakReference<>(all);
        }
        return define(stored.name, all, stored.start, stored.length);
    }

    private static Class<?> define(String name, byte[] bytes, int start, int length) {
        return Unsafe.getUnsafe().defineClass(name.replace('/', '.'), bytes, start, length, null, null);
    }

    private static byte[] resource(String name) throws IOException {
        try (InputStream in = BootClasses.class.getResourceAsStream(name)) {
            // A jar's entry knows its size. readAllBytes would make a syscall for every 8 KiB.
            byte[] bytes = new byte[in.available()];
            in.readNBytes(bytes, 0, bytes.length);
            return bytes;
        }
    }

    /** Where a class lies in boot-classes.bin. */
    private static final class Stored {
        final String name;
        final int folderLength;
        final int start;
        final int length;

        Stored(String name, int start, int length) {
            this.name = name;
            this.folderLength = name.lastIndexOf('/') + 1;
            this.start = start;
            this.length = length;
        }
    }
}
