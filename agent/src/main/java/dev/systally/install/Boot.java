package dev.systally.install;

import dev.systally.weave.GateAlias;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.ref.WeakReference;
import java.nio.charset.StandardCharsets;
import java.security.AccessController;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Defines the runtime in the boot loader, where the JDK's own classes can call it. Appending to the boot class path
 * instead would make the JVM print a warning, and limit class data sharing.
 *
 * <p>This class must not name a class of the runtime, since none exists until it has run.
 */
public final class Boot {
    private static final String PLATFORM = "sun/nio/ch/SystallyPlatform";

    /** The boot classes that are in the jar and not defined yet. */
    private static final List<Stored> LEFT = new ArrayList<>();

    private static WeakReference<byte[]> classFiles = new WeakReference<>(null);
    private static boolean started;

    private Boot() {}

    /** The launcher calls this for each load and attach, one at a time. */
    public static void start(@Nullable String arguments, Instrumentation instrumentation, File jar, boolean late)
            throws Exception {
        PrivilegedExceptionAction<@Nullable Void> load = new PrivilegedExceptionAction<>() {
            @Override
            public @Nullable Void run() throws IOException, ClassNotFoundException {
                load(arguments, instrumentation, jar, late);
                return null;
            }
        };
        // Also with no SecurityManager yet: a thread keeps the permissions of the code that made it.
        if (Runtime.version().feature() < 24) {
            AccessController.doPrivileged(load);
        } else {
            load.run();
        }
    }

    private static void load(@Nullable String arguments, Instrumentation instrumentation, File jar, boolean late)
            throws IOException, ClassNotFoundException {
        if (!started) {
            Module base = Object.class.getModule();
            Map<String, Set<Module>> exports = new HashMap<>();
            for (String internal :
                    List.of("jdk.internal.misc", "jdk.internal.access", "jdk.internal.vm", "sun.nio.fs")) {
                if (base.getPackages().contains(internal)) {
                    exports.put(internal, Set.of(Boot.class.getModule()));
                }
            }
            instrumentation.redefineModule(base, Set.of(), exports, Map.of(), Set.of(), Map.of());
            dropProtectionDomain();
            Preloader.start();
            list();
            define("dev/systally/runtime/jvm/Platform", true);
            // SystallyPlatform extends a class of the boot loader's unnamed module, which java.base must be let to
            // read.
            Module runtime = Class.forName("dev.systally.runtime.jvm.Platform", false, null)
                    .getModule();
            instrumentation.redefineModule(base, Set.of(runtime), Map.of(), Map.of(), Set.of(), Map.of());
            define(PLATFORM, true);
            Class.forName(PLATFORM.replace('/', '.'), true, null);
            definePackage("dev/systally/collector/term/");
            for (String room : List.of("jvm", "label", "count", "exchange", "request", "fd", "hook")) {
                definePackage("dev/systally/runtime/" + room + "/");
            }
            definePackage("java/systally/");
            byte[] alias = GateAlias.classFile();
            define(GateAlias.NAME, alias, 0, alias.length);
            define("sun/nio/ch/SystallyStandIns", true);
            define("sun/nio/fs/SystallyLength", true);
            started = true;
        }
        Orders.take(arguments, instrumentation, jar.getCanonicalPath(), late);
    }

    /**
     * Has the private loader's classes defined with none, as the JDK's are. Linking a class that has one calls the
     * SecurityManager, and inside a transformer that may need the very class that is loading, which then fails for good.
     */
    @SuppressWarnings("unchecked")
    private static void dropProtectionDomain() {
        ClassLoader loader = Boot.class.getClassLoader();
        Unsafe unsafe = Unsafe.getUnsafe();
        ((Consumer<BiFunction<String, byte[], Class<?>>>) loader).accept(new BiFunction<>() {
            @Override
            public Class<?> apply(String name, byte[] classFile) {
                return unsafe.defineClass(name, classFile, 0, classFile.length, loader, null);
            }
        });
    }

    /** The build lists them, each with its length, in the order of their file. */
    private static void list() throws IOException {
        String text = new String(resource("boot-classes.txt"), StandardCharsets.ISO_8859_1);
        int start = 0;
        for (StringTokenizer words = new StringTokenizer(text); words.hasMoreTokens(); ) {
            Stored stored = new Stored(words.nextToken(), start, Integer.parseInt(words.nextToken()));
            LEFT.add(stored);
            start += stored.length;
        }
    }

    /**
     * Defines and initialises the classes of one boot package, such as {@code dev/systally/runtime/cure/}, without its
     * subpackages. Nothing is left for a hook to load. Call it before loading any class that names one of them.
     */
    static synchronized void definePackage(String folder) throws IOException, ClassNotFoundException {
        for (String name : define(folder, false)) {
            Class.forName(name, true, null);
        }
    }

    /** Defines the class of this name, or those whose names go on from it within one package. */
    private static List<String> define(String prefix, boolean exact) throws IOException {
        ArrayDeque<Stored> waiting = new ArrayDeque<>();
        for (Iterator<Stored> left = LEFT.iterator(); left.hasNext(); ) {
            Stored next = left.next();
            if (next.name.startsWith(prefix)
                    && (exact ? next.name.length() == prefix.length() : next.name.indexOf('/', prefix.length()) < 0)) {
                waiting.add(next);
                left.remove();
            }
        }
        byte[] all = classFiles.get();
        if (all == null) {
            all = resource("boot-classes.bin");
            classFiles = new WeakReference<>(all);
        }
        List<String> names = new ArrayList<>();
        for (int refusals = 0; !waiting.isEmpty(); ) {
            Stored next = waiting.remove();
            try {
                names.add(define(next.name, all, next.start, next.length));
                refusals = 0;
            } catch (NoClassDefFoundError supertypeIsWaiting) {
                // Asking the JVM is quicker than reading each class for its supertypes, since few come too early.
                waiting.add(next);
                if (++refusals > waiting.size()) {
                    throw supertypeIsWaiting;
                }
            }
        }
        return names;
    }

    private static String define(String name, byte[] bytes, int start, int length) {
        return Unsafe.getUnsafe()
                .defineClass(name.replace('/', '.'), bytes, start, length, null, null)
                .getName();
    }

    private static byte[] resource(String name) throws IOException {
        try (InputStream in = Boot.class.getResourceAsStream(name)) {
            // A jar's entry knows its size. readAllBytes would make a syscall for every 8 KiB.
            byte[] bytes = new byte[in.available()];
            in.readNBytes(bytes, 0, bytes.length);
            return bytes;
        }
    }

    /** Where a class lies in boot-classes.bin. */
    private static final class Stored {
        final String name;
        final int start;
        final int length;

        Stored(String name, int start, int length) {
            this.name = name;
            this.start = start;
            this.length = length;
        }
    }
}
