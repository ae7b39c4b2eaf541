package dev.systally.runtime.hook;

/**
 * What a native does, as bits. A row of the table states them in lower case, joined by {@code +}, and a cure asks for
 * those that matter to it. Each applies to the row's subject: a file or a peer through its descriptor, or a path.
 */
public final class Effects {
    /** Nothing that held or remembered bytes could make untrue, such as waking a selector or asking a socket's port. */
    public static final int NONE = 0;

    public static final int READ = 1;
    public static final int WRITE = 1 << 1;

    /** The bytes that it writes come from a second descriptor, inside the kernel. */
    public static final int COPY = 1 << 2;

    /** Asks for a descriptor's position, or moves it. */
    public static final int POSITION = 1 << 3;

    /** Asks what depends on the content: the size, the times, or how much there is to read. */
    public static final int INSPECT = 1 << 4;

    /** Looks up, lists or makes names, and learns nothing of any file's content. */
    public static final int FIND = 1 << 5;

    /** Truncates, renames, links or deletes a file, or sets its times, mode or owner. */
    public static final int CHANGE = 1 << 6;

    /** Opens a path, and may truncate it. */
    public static final int OPEN = 1 << 7;

    /** A sync or a file lock, after which others may rely on all that came before. */
    public static final int COMMIT = 1 << 8;

    public static final int MAP = 1 << 9;

    /** Tells another process something with no bytes: connects, listens, shuts down or sends a signal. */
    public static final int SIGNAL = 1 << 10;

    /** Waits for, or asks about, what someone else does. */
    public static final int WAIT = 1 << 11;

    /** Changes how a descriptor behaves from now on. */
    public static final int CONFIGURE = 1 << 12;

    /** Closes a descriptor, or puts another in its place. */
    public static final int CLOSE = 1 << 13;

    /** Starts a child process. */
    public static final int SPAWN = 1 << 14;

    /** Ends the JVM, perhaps without its shutdown hooks. */
    public static final int HALT = 1 << 15;

    /** Brings in native code, whose calls no hook sees. */
    public static final int NATIVE = 1 << 16;

    /** May be how the process hears of what another has done, though it waits for nothing. */
    public static final int HEAR = 1 << 17;

    public static final int ALL = 2 * HEAR - 1;

    /** Of a row that states nothing. Every cure lets go of all that it holds before such a call. */
    public static final int UNSTATED = 1 << 18;

    /** By their bits, from the lowest. */
    private static final String[] NAMES = {
        "read",
        "write",
        "copy",
        "position",
        "inspect",
        "find",
        "change",
        "open",
        "commit",
        "map",
        "signal",
        "wait",
        "configure",
        "close",
        "spawn",
        "halt",
        "native",
        "hear"
    };

    private Effects() {}

    public static int named(String name) {
        for (int bit = 0; bit < NAMES.length; bit++) {
            if (NAMES[bit].equals(name)) {
                return 1 << bit;
            }
        }
        if (name.equals("none")) {
            return NONE;
        }
        throw new IllegalArgumentException(name + " is not an effect");
    }
}
