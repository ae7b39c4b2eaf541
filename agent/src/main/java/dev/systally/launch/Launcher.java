package dev.systally.launch;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.security.AllPermission;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** Starts the agent or the command line in a private class loader. An exception from premain would end the JVM. */
public final class Launcher {
    /** How the argument of the run command starts. The path of its folder follows. */
    private static final String RUN = "@1:run::";

    /** Kept for the life of the JVM, so that a second load or attach meets the first. */
    private static @Nullable ClassLoader loader;

    private static @Nullable File jar;

    private Launcher() {}

    public static void premain(@Nullable String arguments, Instrumentation instrumentation) {
        start(arguments, instrumentation, false);
    }

    public static void agentmain(@Nullable String arguments, Instrumentation instrumentation) {
        start(arguments, instrumentation, true);
    }

    private static synchronized void start(@Nullable String arguments, Instrumentation instrumentation, boolean late) {
        try {
            if (isTooOld()) {
                giveUp(arguments, "needs Java 11 or later, and this is " + version());
                return;
            }
            if (loader == null) {
                jar = isRestricted() ? trust(instrumentation) : jar();
                loader = PrivateLoader.forAgent(jar, instrumentation);
            }
            loader.loadClass("dev.systally.install.Boot")
                    .getMethod("start", String.class, Instrumentation.class, File.class, boolean.class)
                    .invoke(null, arguments, instrumentation, jar, late);
        } catch (Throwable e) {
            Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
            giveUp(arguments, "could not start: " + cause);
        }
    }

    /** For systally-junit alone. Null while the agent is not running. */
    public static synchronized @Nullable Object testWatches() throws ReflectiveOperationException {
        return loader == null
                ? null
                : loader.loadClass("dev.systally.install.TestBudgets")
                        .getMethod("ifRunning")
                        .invoke(null);
    }

    public static void main(String[] arguments) throws IOException, URISyntaxException, ReflectiveOperationException {
        if (isTooOld()) {
            say("needs Java 11 or later, and this is " + version() + ".");
            System.exit(1);
        }
        ClassLoader commands = PrivateLoader.forCommands(jar());
        Thread.currentThread().setContextClassLoader(commands);
        commands.loadClass("dev.systally.cli.Main")
                .getMethod("main", String[].class)
                .invoke(null, (Object) arguments);
    }

    private static File jar() throws URISyntaxException {
        return new File(Launcher.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
    }

    /** Whether there is a SecurityManager, and its policy does not grant everything to the jar. */
    private static boolean isRestricted() {
        try {
            SecurityManager manager = Integer.parseInt(version()) < 24 ? System.getSecurityManager() : null;
            if (manager != null) {
                manager.checkPermission(new AllPermission());
            }
            return false;
        } catch (SecurityException e) {
            return true;
        }
    }

    /**
     * Whoever adds an agent lets it rewrite any class, so the policy need not name it. This has {@link PrivateLoader},
     * which must not have loaded yet, come from the boot loader, whose classes have every permission. Returns the jar.
     */
    private static File trust(Instrumentation instrumentation) throws IOException, URISyntaxException {
        // A restricted class may read its own files, but not ask for its code source.
        String entry = Launcher.class.getResource("Launcher.class").getPath();
        File file = new File(new URI(entry.substring(0, entry.lastIndexOf("!/"))));
        try (JarFile own = new JarFile(file)) {
            instrumentation.appendToBootstrapClassLoaderSearch(own);
        }
        return file;
    }

    private static String version() {
        return System.getProperty("java.specification.version", "");
    }

    private static boolean isTooOld() {
        return version().startsWith("1.") || version().equals("9") || version().equals("10");
    }

    /** Under the run command the reason goes into its folder, laid out as RunFolder says, and not into the output. */
    private static void giveUp(@Nullable String arguments, String reason) {
        String message = reason + ". The application runs without it.";
        if (arguments == null || !arguments.startsWith(RUN)) {
            say(message);
            return;
        }
        try {
            String pid = new File("/proc/self").getCanonicalFile().getName();
            File notes = new File(arguments.substring(RUN.length()), System.currentTimeMillis() + "-" + pid + ".notes");
            String application = System.getProperty("sun.java.command", "").split(" ", 2)[0];
            try (OutputStream out = new FileOutputStream(notes)) {
                out.write((application + "\n" + message + "\n").getBytes(StandardCharsets.UTF_8));
            }
        } catch (IOException | SecurityException e) {
            say(message);
        }
    }

    private static void say(String message) {
        System.err.println("[systally] " + message);
    }
}
