package dev.systally.runtime.label;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;

/** What calls are made for, with the histogram of its finished requests. {@link Routes} makes one object for each. */
public class Route {
    private static final AtomicInteger IDS = new AtomicInteger();
    private static final long[] BOUNDS = {1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 3000, 10_000};
    private static final int SUM = BOUNDS.length + 1;

    public static final Route BACKGROUND = new Route("", "(background)", false);
    public static final Route AGENT = new Route("", "(agent)", false);

    /** Takes the calls for which the table of counters has no room. */
    public static final Route OVERFLOW = new Route("", Routes.OTHER, false);

    public final String method;
    public final String template;

    /** Whether the template was guessed from a path. */
    public final boolean guessed;

    public final int hash;

    private final AtomicLongArray requests = new AtomicLongArray(SUM + 1);

    public Route(String method, String template, boolean guessed) {
        this(method, template, guessed, IDS.incrementAndGet() * 0x85EBCA6B);
    }

    /** A copy, which is paced as the original is. */
    protected Route(Route like) {
        this(like.method, like.template, like.guessed, like.hash);
    }

    private Route(String method, String template, boolean guessed, int hash) {
        this.hash = hash;
        this.method = method;
        this.template = template;
        this.guessed = guessed;
    }

    /** Notes finished requests that made this many syscalls between them, and returns whether none had made any before. */
    public boolean observe(long syscalls, int finished) {
        int bucket = 0;
        while (bucket < BOUNDS.length && syscalls > BOUNDS[bucket] * finished) {
            bucket++;
        }
        long before = requests.getAndAdd(SUM, syscalls);
        requests.getAndAdd(bucket, finished);
        return before == 0;
    }

    /** Finished requests by their number of syscalls; not cumulative. */
    public long[] buckets() {
        long[] counts = new long[SUM];
        for (int i = 0; i < SUM; i++) {
            counts[i] = requests.get(i);
        }
        return counts;
    }

    /** The syscalls of all finished requests. */
    public long syscalls() {
        return requests.get(SUM);
    }
}
