package dev.systally.install;

import dev.systally.weave.GateAlias;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.security.AccessController;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import jdk.internal.misc.Unsafe;
import net.bytebuddy.jar.asm.ClassReader;
import org.jspecify.annotations.Nullable;

/**
 * Defines the runtime in the boot loader, where the JDK's own classes can call it. Appending to the boot class path
 * instead would make the JVM print a warning, and limit class data sharing.
 *
 * <p>This class must not name a class of the runtime, since none exists until it has run.
 */
public final class Boot {
    private static final String SUFFIX = ".classdata";
    private static final String PLATFORM = "sun/nio/ch/SystallyPlatform";

    /** The boot classes that are in the jar and not defined yet. */
    private static final Set<String> LEFT = new HashSet<>();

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
            list();
            define("dev/systally/runtime/jvm/Platform");
            // SystallyPlatform extends a class of the boot loader's unnamed module, which java.base must be let to
            // read.
            Module runtime = Class.forName("dev.systally.runtime.jvm.Platform", false, null)
                    .getModule();
            instrumentation.redefineModule(base, Set.of(runtime), Map.of(), Map.of(), Set.of(), Map.of());
            define(PLATFORM);
            Class.forName(PLATFORM.replace('/', '.'), true, null);
            definePackage("dev/systally/collector/term/");
            for (String room : List.of("jvm", "label", "count", "exchange", "request", "fd", "hook")) {
                definePackage("dev/systally/runtime/" + room + "/");
            }
            definePackage("java/systally/");
            define(GateAlias.NAME, GateAlias.classFile());
            define("sun/nio/ch/SystallyStandIns");
            define("sun/nio/fs/SystallyLength");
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

    /** The build lists them, which is quicker than a walk through the jar. */
    private static void list() throws IOException {
        try (InputStream in = Boot.class.getResourceAsStream("boot-classes.txt")) {
            Collections.addAll(LEFT, new String(in.readAllBytes(), StandardCharsets.US_ASCII).split("\n", -1));
        }
    }

    /**
     * Defines and initialises the classes of one boot package, such as {@code dev/systally/runtime/cure/}, without its
     * subpackages. Nothing is left for a hook to load. Call it before loading any class that names one of them.
     */
    static synchronized void definePackage(String folder) throws IOException, ClassNotFoundException {
        List<String> names = new ArrayList<>();
        for (String name : LEFT) {
            if (name.startsWith(folder) && name.indexOf('/', folder.length()) < 0) {
                names.add(name);
            }
        }
        for (String name : names) {
            define(name);
        }
        for (String name : names) {
            Class.forName(name.replace('/', '.'), true, null);
        }
    }

    private static void define(String name) throws IOException {
        if (!LEFT.remove(name)) {
            return;
        }
        byte[] classFile;
        try (InputStream in = Boot.class.getResourceAsStream("/" + name + SUFFIX)) {
            classFile = in.readAllBytes();
        }
        ClassReader header = new ClassReader(classFile);
        define(header.getSuperName());
        for (String implemented : header.getInterfaces()) {
            define(implemented);
        }
        define(name, classFile);
    }

    private static void define(String name, byte[] classFile) {
        Unsafe.getUnsafe().defineClass(name.replace('/', '.'), classFile, 0, classFile.length, null, null);
    }
}
