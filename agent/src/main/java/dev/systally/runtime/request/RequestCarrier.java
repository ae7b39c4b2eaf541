package dev.systally.runtime.request;

import dev.systally.runtime.count.UnroutedCalls;
import org.jspecify.annotations.Nullable;

/** A connection, as far as requests go. It holds the calls that come before their request is known. */
public abstract class RequestCarrier extends UnroutedCalls {
    /** The request that an accepted connection is serving. */
    public volatile @Nullable Request request;

    /** How many calls were held since the last request began. */
    public int heldCalls;

    /** When a sweep first found calls held here. */
    public long heldSince;
}
