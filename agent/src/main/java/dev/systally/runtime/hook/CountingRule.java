package dev.systally.runtime.hook;

/** How to work out a native's syscalls from its operands and its result. The table of natives gives one to each row. */
public enum CountingRule {
    /** Each syscall of the row once, or the first alone if it failed. */
    PLAIN,
    /** One syscall that carried as many bytes as it returned. */
    BYTES,
    /** One syscall that carried {@code size} bytes. */
    SIZED,
    /** A read that returns the byte itself. */
    ONE_BYTE,
    /** No syscall that can be counted; the row is there for batching. */
    UNCOUNTED,
    THREAD,
    PROCESS,
    /** The JVM ends here, perhaps without having run its shutdown hooks. */
    HALT,
    /** Loads a native library: see {@link NativeCode}. */
    LIBRARY,
    /** Makes the way for a call through the foreign function API. */
    DOWNCALL,

    // These count as PLAIN does, and tell a cure what the operands and the result mean.
    /** Moves the position to {@code at}, or with -1 only asks for it. */
    SEEK,
    /** Moves the position by {@code at}. */
    SKIP,
    /** Fills the object with what stat says of a path. */
    STATUS,
    /** Returns the size of the file at a path, or 0. */
    LENGTH,
    /** Returns its time in milliseconds, or 0. */
    MODIFIED,

    // Descriptors come and go: see Lifecycle.
    /** The flags are those of open(2). */
    OPEN,
    /** FileOutputStream's, whose flags say whether it appends. */
    OPEN_OUTPUT,
    /** RandomAccessFile's, whose flags are a mode of its own. */
    OPEN_RANDOM,
    CREATE,
    PIPE,
    SOCKET,
    BIND,
    LOCAL_PORT,
    ACCEPT,
    CONNECT,
    BLOCKING,
    CLOSE,
    /** The descriptor passes to a directory stream, which closes it out of sight. */
    ADOPT,

    // Natives with branches or loops: see Sequences.
    AVAILABLE,
    LIST,
    READDIR,
    CLOSEDIR,
    REALPATH,
    TRANSFER,
    COPY,
    POLL_CONNECT,
    TIMED_READ,
    RECEIVED,
    CHUNKED_SEND,
    SET_OPTION,
    GET_OPTION,
    DRAIN
}
