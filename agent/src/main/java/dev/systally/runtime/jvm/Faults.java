package dev.systally.runtime.jvm;

import org.jspecify.annotations.Nullable;

/**
 * What hooks threw, until one of the agent's threads reads it. Each such call may have gone uncounted.
 *
 * <p>After a stack overflow there may be no room for a call. So a handler on an application's thread that must not
 * throw spells out the one line of {@link #add}.
 */
public final class Faults {
    public static final int MASK = 63;

    /** The latest faults, each at its number. Whoever reads one clears it: it keeps the classes of its stack alive. */
    @SuppressWarnings("MutablePublicArray")
    public static final @Nullable Throwable[] RING = new Throwable[MASK + 1];

    /** An atomic addition would be a call, so two faults at the same moment may count as one. */
    public static int count;

    private Faults() {}

    public static void add(Throwable thrown) {
        RING[count++ & MASK] = thrown;
    }
}
