package dev.systally.junit;

import java.io.File;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.jspecify.annotations.Nullable;

/** The agent in this JVM, which is attached if it is not there. All that passes between the two is the JDK's types. */
final class TestAgent {
    private static final String LAUNCHER = "dev.systally.launch.Launcher";

    /** The agent's order to start with no port and no line on stderr. */
    private static final String ORDER = "@1:test::";

    private static @Nullable Function<String, Map.Entry<Runnable, Supplier<String>>> watches;
    private static @Nullable Throwable failure;

    private TestAgent() {}

    /**
     * The result takes a budget, and starts to watch the calling thread. It gives what stops that, and what then says
     * what is wrong, or nothing. A failure is remembered, since an attach may take many seconds to fail.
     */
    @SuppressWarnings("StaticAssignmentOfThrowable")
    static synchronized Function<String, Map.Entry<Runnable, Supplier<String>>> start() {
        if (watches == null && failure == null) {
            try {
                watches = running();
                if (watches == null) {
                    ByteBuddyAgent.attach(jar(), ByteBuddyAgent.ProcessProvider.ForCurrentVm.INSTANCE, ORDER);
                    watches = running();
                }
            } catch (NoSuchMethodException e) {
                failure = new IllegalStateException("The agent in this JVM is older than systally-junit.", e);
            } catch (ReflectiveOperationException | URISyntaxException | RuntimeException e) {
                failure = e instanceof InvocationTargetException ? e.getCause() : e;
            }
        }
        if (watches == null) {
            throw new IllegalStateException(
                    "Systally could not attach to this JVM; " + (failure == null ? "stderr" : "the cause")
                            + " says why. Run the tests on a JDK that allows it, or with -javaagent:systally.jar.",
                    failure);
        }
        return watches;
    }

    /** The JVM loads an agent through the system loader, which need not be the one of the tests. */
    @SuppressWarnings("unchecked")
    private static @Nullable Function<String, Map.Entry<Runnable, Supplier<String>>> running()
            throws ReflectiveOperationException {
        try {
            Class<?> launcher = Class.forName(LAUNCHER, true, ClassLoader.getSystemClassLoader());
            return (Function<String, Map.Entry<Runnable, Supplier<String>>>)
                    launcher.getMethod("testWatches").invoke(null);
        } catch (ClassNotFoundException e) {
            return null;
        }
    }

    private static File jar() throws ClassNotFoundException, URISyntaxException {
        Class<?> launcher = Class.forName(LAUNCHER, false, TestAgent.class.getClassLoader());
        return new File(
                launcher.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
