package dev.systally.libc;

/** Something about this process is not as it must be for native code to be safe. The message is the reason, for users. */
public final class UnprovedException extends Exception {
    private static final long serialVersionUID = 1;

    UnprovedException(String reason) {
        super(reason);
    }
}
