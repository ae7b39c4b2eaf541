package dev.systally.collector.model;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** What {@code count=all} saw in libc, for the whole process. The flows hold the same calls by route. */
public final class LibcCalls {
    /** The probe whose state says whether it counts, and if not, why. */
    public static final String PROBE = "libc";

    /** Stands for the name of a syscall that this release does not know. */
    public static final String UNKNOWN = "unknown";

    private final long sinceMillis;
    private final boolean late;
    private final Map<String, Long> byKernelName;

    public LibcCalls(long sinceMillis, boolean late, Map<String, Long> byKernelName) {
        this.sinceMillis = sinceMillis;
        this.late = late;
        this.byKernelName = Collections.unmodifiableMap(new TreeMap<>(byKernelName));
    }

    /** When counting in libc began, in milliseconds since the epoch. Before that only the hooks counted. */
    public long sinceMillis() {
        return sinceMillis;
    }

    /** Whether it leaves out the application's start: the agent was attached, or this is a later window. */
    public boolean late() {
        return late;
    }

    /** Calls under the kernel's exact names, such as {@code newfstatat}, in the order of those. */
    public Map<String, Long> byKernelName() {
        return byKernelName;
    }

    LibcCalls since(LibcCalls earlier) {
        Map<String, Long> window = new TreeMap<>(byKernelName);
        earlier.byKernelName.forEach(
                (name, before) -> window.computeIfPresent(name, (any, now) -> now > before ? now - before : null));
        return new LibcCalls(sinceMillis, true, window);
    }
}
