package dev.systally.runtime.cure.datagram;

import org.jspecify.annotations.Nullable;

/** Decides whether the kernel is known to take a socket's next datagram. It changes only under the outbox's lock. */
final class DatagramAdmission {
    /** After a refusal, each datagram meets the kernel in its own call for this long. */
    static final long QUIET_NANOS = 1_000_000_000;

    static final String REFUSED = "the kernel refuses some of its datagrams, as when nobody listens on the port";
    static final String UNTRIED = "it seldom sends to the same address twice in a second";
    static final String NO_ROOM = "its send buffer has no room to spare";
    static final String UNSURE =
            "it sends to a link-local or wildcard address, which this JDK completes in native code";

    final DatagramSpace space;

    private final DatagramKernel kernel;
    private final int socket;

    /** Null until the socket has a run worth holding, so that a conversation pays nothing for it. */
    private volatile @Nullable Destinations destinations;

    private int family;
    private boolean quiet;
    private long refusedAt;

    DatagramAdmission(DatagramKernel kernel, int socket) {
        this.kernel = kernel;
        this.socket = socket;
        space = new DatagramSpace(kernel, socket);
    }

    /** Whether it wants to hear of datagrams that went straight out. */
    boolean isLearning() {
        return destinations != null;
    }

    /** Makes no syscall. */
    boolean knows(Datagram datagram, long now) {
        Destinations known = destinations;
        return known != null && datagram.findAddress(family) && known.accepts(datagram.address, datagram.length, now);
    }

    /** Returns why a batch may not begin with this datagram, or null. */
    @Nullable
    String objection(Datagram datagram, long now) {
        quiet &= now - refusedAt < QUIET_NANOS;
        if (quiet) {
            return REFUSED;
        } else if (destinations == null) {
            family = family == 0 ? kernel.family(socket) : family;
            if (family != PeerAddress.IPV4 && family != PeerAddress.IPV6) {
                return "the kernel does not say that it is an IP socket";
            }
            destinations = new Destinations();
        }
        if (!knows(datagram, now)) {
            return datagram.findAddress(family) ? UNTRIED : UNSURE;
        }
        return space.finds(DatagramSpace.costOf(datagram.length), 0) ? null : NO_ROOM;
    }

    void accepted(Datagram datagram, long now) {
        Destinations known = destinations;
        if (known != null && datagram.findAddress(family)) {
            known.accepted(datagram.address, datagram.length, now);
        }
    }

    void refused(long now) {
        destinations = null;
        refusedAt = now;
        quiet = true;
    }

    /** An option or the peer has changed. */
    void forget() {
        destinations = null;
        space.forget();
    }
}
