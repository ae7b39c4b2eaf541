package dev.systally.runtime.cure;

/** Why a cure made a syscall. In lower case, these are the values of the {@code reason} label. */
public enum Reason {
    /** The next write did not fit, or a window was used up. */
    FULL,
    /** The bytes had been held for as long as they may be. */
    TIMER,
    CLOSE,
    /** The application read, or waited for input. */
    READ,
    /** It opened, sized, moved or otherwise looked at a file. */
    OBSERVE,
    /** A write that is not held had to come after them. */
    ORDER,
    /** A sync, a force or a file lock. */
    SYNC,
    /** A child process was started. */
    PROCESS,
    /** A write to a socket or pipe might have acknowledged them. */
    ACKNOWLEDGE,
    /** A log event at ERROR or above. */
    ERROR,
    /** The request ended. */
    REQUEST,
    /** A read lay away from the last window. */
    SEEK,
    /** The last window had been dropped, since the process heard from outside or time had passed. */
    STALE,
    /** The JVM is exiting, or batching was turned off. */
    STOP
}
