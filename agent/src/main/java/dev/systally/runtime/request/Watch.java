package dev.systally.runtime.request;

import org.jspecify.annotations.Nullable;

/** Gathers the requests of one test, or of one block in it. Hooks call it, so it must have been rehearsed. */
public abstract class Watch {
    /** Set while any test is watched. It is asked about the requests that come over a connection. */
    public static volatile @Nullable Watch any;

    /** A request has begun on a thread that was working for one of this watch's. */
    public abstract void began(Request request);

    /** Returns the watch for a request that a server has taken, and that may prove to be a test's. */
    public abstract @Nullable Watch arrived(Request request, RequestCarrier accepted);

    /** Whether one more stack may be sampled. */
    public abstract boolean takesLine();

    /** One of this watch's requests has read bytes on a client's connection. */
    public abstract void heard(RequestCarrier connection);
}
