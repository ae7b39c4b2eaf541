package dev.systally.runtime.cure.datagram;

import java.io.IOException;
import java.net.NoRouteToHostException;
import java.net.PortUnreachableException;
import java.net.SocketException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * An error that a flush met in the application's place. Like the kernel's pending error, it fails one call: the next
 * send or receive of a connected socket, or else the next send to the same address.
 */
final class DatagramFailure {
    /** A socket may never be used again, so it holds up a detach for no longer than this. */
    static final long PATIENCE_NANOS = 10_000_000_000L;

    /** A hook must not be the first to load them. */
    @SuppressWarnings("unused")
    private static final Class<?>[] THROWN = {PortUnreachableException.class, NoRouteToHostException.class};

    /** 0 if there is none. It publishes the other fields. */
    private final AtomicInteger error = new AtomicInteger();

    private final PeerAddress address = new PeerAddress();
    private boolean connected;
    private long metAt;

    /** The first stands until it is told. Flushes call this one at a time. */
    void owe(int errno, boolean onConnected, long name, long now) {
        if (!isOwed()) {
            address.readFrom(name);
            connected = onConnected;
            metAt = now;
            error.set(errno);
        }
    }

    boolean isOwed() {
        return error.get() != 0;
    }

    boolean isWorthWaitingFor(long now) {
        return isOwed() && now - metAt < PATIENCE_NANOS;
    }

    /** The socket has another peer, or none. */
    void forget() {
        error.set(0);
    }

    void tellReceiver() throws IOException {
        if (isOwed() && connected) {
            tell();
        }
    }

    void tellSender(Datagram datagram) throws IOException {
        if (isOwed() && (connected || (datagram.findAddress(address.family()) && address.isSameAs(datagram.address)))) {
            tell();
        }
    }

    private void tell() throws IOException {
        int errno = error.get();
        IOException thrown = exceptionFor(errno);
        if (errno != 0 && error.compareAndSet(errno, 0)) {
            throw thrown;
        }
    }

    /** Of the type that the JDK's channels throw. */
    private static IOException exceptionFor(int errno) {
        switch (errno) {
            case DatagramKernel.ECONNREFUSED:
                return new PortUnreachableException();
            case DatagramKernel.EHOSTUNREACH:
                return new NoRouteToHostException("No route to host");
            case DatagramKernel.ENETUNREACH:
                return new SocketException("Network is unreachable");
            case DatagramKernel.EMSGSIZE:
                return new SocketException("Message too long");
            case DatagramKernel.EPERM:
                return new SocketException("Operation not permitted");
            case DatagramKernel.EACCES:
                return new SocketException("Permission denied");
            default:
                return new SocketException("An earlier datagram was refused with error " + errno);
        }
    }
}
