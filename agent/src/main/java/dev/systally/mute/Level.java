package dev.systally.mute;

/** The levels that the bundled code names. */
public enum Level {
    SEVERE,
    WARNING,
    INFO,
    FINE,
    FINEST
}
