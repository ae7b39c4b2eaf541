package dev.systally.runtime.hook;

import java.io.IOException;
import java.security.AccessController;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * The ways into the runtime under a SecurityManager. It would allow a hook only what it allows the application's code
 * further up the stack, so these run it with the agent's own permissions.
 */
public final class Privileged {
    private static final boolean POSSIBLE = Runtime.version().feature() < 24;

    /**
     * Whether the thread is in a hook. A manager may read its policy or log a check while it is asked about a hook's own
     * call. Hooking that too would never end, or wait for a lock that the thread holds.
     */
    private static final ThreadLocal<boolean[]> INSIDE = new ThreadLocal<>() {
        @Override
        protected boolean[] initialValue() {
            return new boolean[1];
        }
    };

    private Privileged() {}

    @ForceInline
    public static boolean isNeeded() {
        return POSSIBLE && System.getSecurityManager() != null;
    }

    @DontInline
    public static @Nullable Call before(
            int row, @Nullable Object subject, long number, @Nullable Object object, long at, long size, long flags)
            throws IOException {
        return unlessInside(new Work<Call, IOException>() {
            @Override
            public @Nullable Call run() throws IOException {
                return Hooks.before(row, subject, number, object, at, size, flags);
            }
        });
    }

    @DontInline
    public static void after(Call call, long raw, @Nullable Object resultObject, @Nullable Throwable thrown)
            throws IOException {
        unlessInside(new Work<Void, IOException>() {
            @Override
            public @Nullable Void run() throws IOException {
                Hooks.after(call, raw, resultObject, thrown);
                return null;
            }
        });
    }

    private static <T> @Nullable T unlessInside(Work<T, IOException> hook) throws IOException {
        boolean[] inside = INSIDE.get();
        if (inside[0]) {
            return null;
        }
        inside[0] = true;
        try {
            return hook.call();
        } finally {
            inside[0] = false;
        }
    }

    @DontInline
    public static @Nullable Object enter(
            Advice advice, @Nullable Object self, @Nullable Object a, @Nullable Object b, @Nullable Object c)
            throws Exception {
        return new Work<Object, Exception>() {
            @Override
            public @Nullable Object run() throws Exception {
                return advice.enter(self, a, b, c);
            }
        }.call();
    }

    @DontInline
    public static void exit(
            Advice advice, Object token, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown)
            throws Exception {
        new Work<Void, Exception>() {
            @Override
            public @Nullable Void run() throws Exception {
                advice.exit(token, self, result, thrown);
                return null;
            }
        }.call();
    }

    /** For a thread that has no permissions of its own. A manager may come while it runs. */
    public static Runnable task(Runnable task) {
        return new Runnable() {
            @Override
            public void run() {
                new Work<Void, RuntimeException>() {
                    @Override
                    public @Nullable Void run() {
                        task.run();
                        return null;
                    }
                }.call();
            }
        };
    }

    /** Anything else that needs the agent's permissions. */
    public abstract static class Work<T, E extends Exception> implements PrivilegedExceptionAction<@Nullable T> {
        @Override
        public abstract @Nullable T run() throws E;

        @SuppressWarnings("unchecked") // The only checked exception of run is E.
        public final @Nullable T call() throws E {
            try {
                return POSSIBLE ? AccessController.doPrivileged(this) : run();
            } catch (PrivilegedActionException e) {
                throw (E) e.getException();
            }
        }
    }
}
