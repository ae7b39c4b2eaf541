package dev.systally.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What the {@code batch} option can turn on. */
public enum BatchMode {
    LOGS,
    FILES,
    READS,
    SOCKETS;

    /** The name in options and metrics. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** {@code off}, {@code all}, or the modes joined by {@code +}. */
    public static String labelOf(List<BatchMode> modes) {
        List<String> labels = new ArrayList<>();
        for (BatchMode mode : modes) {
            labels.add(mode.label());
        }
        return modes.isEmpty() ? "off" : modes.size() == values().length ? "all" : String.join("+", labels);
    }
}
