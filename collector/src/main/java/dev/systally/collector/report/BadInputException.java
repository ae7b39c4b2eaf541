package dev.systally.collector.report;

/** A report or a budget cannot be used. The message is the cause, fit for a terminal. */
public final class BadInputException extends Exception {
    private static final long serialVersionUID = 1;

    public BadInputException(String cause) {
        super(Printable.of(cause));
    }
}
