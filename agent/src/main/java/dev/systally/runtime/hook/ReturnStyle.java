package dev.systally.runtime.hook;

import jdk.internal.vm.annotation.ForceInline;

/** How a native that does not throw tells of a failure. */
public enum ReturnStyle {
    /** It always throws instead. */
    VALUE,
    /** NIO's codes: -1 is the end of the stream, -2 would block, and anything lower failed. */
    STATUS,
    /** The error number, negated. */
    NEGATIVE_ERRNO,
    /** The error number, or 0. */
    ERRNO,
    /** False, 0 or null. */
    TRUTH;

    static final int EAGAIN = 11;
    private static final int EINPROGRESS = 115;

    /** The result as {@link Call#result} holds it. */
    @ForceInline
    long read(long raw) {
        if (this == VALUE) {
            return raw;
        } else if (this == STATUS) {
            return raw >= 0 ? raw : raw == -1 ? 0 : raw == -2 ? Call.WOULD_BLOCK : Call.FAILED;
        } else if (this == NEGATIVE_ERRNO) {
            return raw >= 0 ? raw : raw == -EAGAIN || raw == -EINPROGRESS ? Call.WOULD_BLOCK : Call.FAILED;
        }
        return (raw == 0) == (this == ERRNO) ? raw : Call.FAILED;
    }
}
