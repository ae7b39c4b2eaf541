package dev.systally.install;

import dev.systally.weave.GateAlias;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.security.AccessController;
import java.security.PrivilegedExceptionAction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * The way in from the launcher. The first time, it opens the JDK to the private loader and defines the runtime.
 *
 * <p>This class must not name a class of the runtime, since none exists until it has run.
 */
public final class Boot {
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
            defineRuntime(instrumentation);
            started = true;
        }
        Orders.take(arguments, instrumentation, jar.getCanonicalPath(), late);
    }

    /** All that counting needs. The cures and {@code count=all} define their own packages. */
    private static void defineRuntime(Instrumentation instrumentation) throws IOException, ClassNotFoundException {
        BootClasses.readList();
        Module runtime = BootClasses.define("dev/systally/runtime/jvm/Platform").getModule();
        // SystallyPlatform extends a class of the boot loader's unnamed module, which java.base must be let to read.
        instrumentation.redefineModule(
                Object.class.getModule(), Set.of(runtime), Map.of(), Map.of(), Set.of(), Map.of());
        Class.forName(BootClasses.define("sun/nio/ch/SystallyPlatform").getName(), true, null);
        BootClasses.definePackage("dev/systally/collector/term/");
        for (String room : List.of("jvm", "label", "count", "exchange", "request", "fd", "hook")) {
            BootClasses.definePackage("dev/systally/runtime/" + room + "/");
        }
        BootClasses.definePackage("java/systally/");
        BootClasses.define(GateAlias.NAME, GateAlias.classFile());
        BootClasses.define("sun/nio/ch/SystallyStandIns");
        BootClasses.define("sun/nio/fs/SystallyLength");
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
}
