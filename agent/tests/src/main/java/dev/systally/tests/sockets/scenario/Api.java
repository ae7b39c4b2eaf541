package dev.systally.tests.sockets.scenario;

/** The ways in which Java writes to a stream socket. */
public enum Api {
    /** A blocking {@code SocketChannel}. */
    CHANNEL,
    /** A non-blocking {@code SocketChannel} that waits in a selector. */
    SELECTOR,
    /** The streams of a {@code Socket}. */
    SOCKET,
    /** The streams of a {@code Socket} with timeouts, whose descriptor is non-blocking from JDK 13 on. */
    TIMED_SOCKET,
    /** A blocking {@code SocketChannel} on a Unix domain socket, from JDK 16 on. */
    UNIX,
    /** An {@code AsynchronousSocketChannel}. */
    ASYNCHRONOUS
}
