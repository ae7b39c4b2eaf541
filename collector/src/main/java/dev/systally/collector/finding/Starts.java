package dev.systally.collector.finding;

/** The targets of the calls that start a thread or a child process, and what those calls bring with them unseen. */
public final class Starts {
    public static final String THREAD = "thread";
    public static final String PROCESS = "process";

    /** Signal masks, the stack's guard pages and the exit, as strace shows them on JDK 11 to 25. Futex is on top. */
    public static final int UNCOUNTED_PER_THREAD = 18;

    /** The parent's share alone: five pipes, the exchange with the JDK's helper, and the wait. */
    public static final int UNCOUNTED_PER_PROCESS = 25;

    private Starts() {}
}
