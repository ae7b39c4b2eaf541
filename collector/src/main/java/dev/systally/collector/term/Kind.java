package dev.systally.collector.term;

import java.util.Locale;

/** What a descriptor leads to. A logging appender's output is {@link #LOG} wherever it goes. */
public enum Kind {
    FILE,
    SOCKET,
    CONSOLE,
    PIPE,
    LOG,
    OTHER;

    private final String label = name().toLowerCase(Locale.ROOT);

    /** The name in metrics and reports. */
    public String label() {
        return label;
    }
}
