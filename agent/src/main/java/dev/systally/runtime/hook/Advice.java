package dev.systally.runtime.hook;

import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Stable;
import org.jspecify.annotations.Nullable;

/** What a probe runs at the start and the end of a method. Throwing stops the probe, and never reaches the application. */
public abstract class Advice {
    /** Rewritten code holds an index into this. */
    private static final @Nullable Advice[] TABLE = new Advice[1024];

    /** Each attach brings new advices, but an index keeps its class. */
    @Stable
    private static final Class<?>[] CLASSES = new Class<?>[TABLE.length];

    /** A token for an advice that needs its exit and has nothing to carry there. */
    protected static final Object PROCEED = new Object();

    public volatile boolean stopped;
    public volatile @Nullable Throwable failure;

    /** Puts this where rewritten code finds it. An id must never pass to another class. */
    public final void register(int id) {
        CLASSES[id] = getClass();
        TABLE[id] = this;
    }

    /** Where the id is a constant, the cast tells the JIT compilers which methods will be called. */
    @ForceInline
    public static @Nullable Advice at(int id) {
        return (Advice) CLASSES[id].cast(TABLE[id]);
    }

    /**
     * Gets the receiver, and the arguments that the tap asked for.
     *
     * @return a token for {@link #exit}, or null to skip that
     */
    public @Nullable Object enter(@Nullable Object self, @Nullable Object a, @Nullable Object b, @Nullable Object c)
            throws Exception {
        return PROCEED;
    }

    /** Runs after a return, with its value boxed, or after a throw. */
    public void exit(Object token, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown)
            throws Exception {}
}
