package dev.systally.runtime.label;

/**
 * Whether a client may have chosen a name. Its text can travel by any queue to any thread, so the question is not who
 * uses the name, but whether the process has had a client yet.
 */
public final class Clients {
    private static volatile boolean heard;

    private Clients() {}

    /**
     * At a request, an attach, an event for a log of each user, and any socket that can bring text. A connection that the
     * process makes is one: a queue or a database passes on what clients wrote.
     */
    public static void hear() {
        if (!heard) {
            heard = true;
        }
    }

    public static boolean areHeard() {
        return heard;
    }

    static void reset() {
        heard = false;
    }
}
