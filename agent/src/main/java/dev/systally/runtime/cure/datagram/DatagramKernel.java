package dev.systally.runtime.cure.datagram;

import dev.systally.runtime.cure.outbound.OutboundKernel;

/**
 * All that datagram batching asks of the kernel. A failure is the error's number, negated. The caller counts each
 * {@link #send}, and the other calls count as the agent's own.
 */
public abstract class DatagramKernel extends OutboundKernel {
    static final int EPERM = 1;
    static final int EINTR = 4;
    static final int EBADF = 9;
    static final int EAGAIN = 11;
    static final int EACCES = 13;
    static final int EMSGSIZE = 90;
    static final int ENETUNREACH = 101;
    static final int ECONNREFUSED = 111;
    static final int EHOSTUNREACH = 113;

    @Override
    protected abstract long nanoTime();

    /**
     * One sendmmsg that does not wait. Returns how many datagrams left. If the first did, the error that stopped a later
     * one is not reported, and a socket's pending error is used up all the same.
     */
    abstract long send(int socket, long headers, int count);

    /** Such as {@link PeerAddress#IPV4}. */
    abstract int family(int socket);

    /** {@code SO_SNDBUF}, as the kernel has it. */
    abstract int sendBuffer(int socket);

    /** How much of that is taken by datagrams which have not left the machine. */
    abstract int queued(int socket);

    abstract boolean isConnected(int socket);

    /** Sleeps for a millisecond. A virtual thread keeps its carrier. */
    abstract void nap();
}
