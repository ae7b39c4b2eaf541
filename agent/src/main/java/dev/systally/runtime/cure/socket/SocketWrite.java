package dev.systally.runtime.cure.socket;

/** One of the application's writes, while its call is in progress. */
public abstract class SocketWrite {
    /** How many of its bytes have left behind held ones. No error may then lead to their being written again. */
    long rode;

    abstract long length();

    abstract void copyTo(long address);

    /** Whether its bytes can leave uncopied, in the same syscall as held ones. */
    abstract boolean canRide();

    /** Whether its native returns only once all is written, and so cannot answer that it would block. */
    abstract boolean isAllOrNothing();
}
