package dev.systally.collector.finding;

import java.util.Locale;

/** What has become of a finding. Reports list them in this order. */
public enum FindingState {
    ACTIVE,
    /** Too little has happened since to tell whether it is mended. */
    NO_TRAFFIC,
    /** A saved report says that it is not active, and not why. */
    UNKNOWN,
    CURED,
    GONE;

    private final String label = name().toLowerCase(Locale.ROOT);

    /** The name in metrics and JSON. */
    public String label() {
        return label;
    }

    /** Whether traffic has shown that the waste has stopped. */
    public boolean isMended() {
        return this == CURED || this == GONE;
    }
}
