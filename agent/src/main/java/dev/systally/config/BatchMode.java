package dev.systally.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What the {@code batch} option can turn on. */
public enum BatchMode {
    LOGS,
    FILES,
    READS,
    SOCKETS,
    DATAGRAMS;

    /** The name in options and metrics. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether {@code all} turns it on. A mode that loads native code must be asked for by name. */
    boolean isInAll() {
        return this != DATAGRAMS;
    }

    /** {@code off}, or the modes joined by {@code +}, with {@code all} for those that it stands for. */
    public static String labelOf(List<BatchMode> modes) {
        boolean hasAll = true;
        for (BatchMode mode : values()) {
            hasAll &= !mode.isInAll() || modes.contains(mode);
        }
        List<String> labels = new ArrayList<>(hasAll ? List.of("all") : List.of());
        for (BatchMode mode : modes) {
            if (!hasAll || !mode.isInAll()) {
                labels.add(mode.label());
            }
        }
        return labels.isEmpty() ? "off" : String.join("+", labels);
    }
}
