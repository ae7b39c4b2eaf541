package dev.systally.spool;

/** The bytes do not belong in whatever their target is now. The message is a clause that says why. */
final class UndeliverableException extends Exception {
    private static final long serialVersionUID = 1;

    UndeliverableException(String why) {
        super(why);
    }
}
