package dev.systally.collector.term;

import java.util.Locale;

/** What a descriptor leads to. A logging appender's output is {@link #LOG} wherever it goes. */
public enum Kind {
    FILE,
    SOCKET,
    CONSOLE,
    PIPE,
    LOG,
    OTHER,

    /** I/O that no hook sees, such as a native library's. Only {@code count=all} counts it, and knows no descriptor. */
    NATIVE,

    /** What else only {@code count=all} counts: locks, threads, memory, signals and time. */
    SYSTEM;

    private final String label = name().toLowerCase(Locale.ROOT);

    /** The name in metrics and reports. */
    public String label() {
        return label;
    }

    public boolean isFromLibc() {
        return this == NATIVE || this == SYSTEM;
    }
}
