package dev.systally.runtime.cure.datagram;

import dev.systally.runtime.cure.Reason;
import org.jspecify.annotations.Nullable;

/** What datagram batching knows of one thread. It leaves datagrams in one socket at most, which keeps them in order. */
final class DatagramThread {
    final Datagram datagram = new Datagram();

    /** The socket of its last datagram, unless it has since waited or told anyone anything. */
    @Nullable
    DatagramSender last;

    /** It is about to wait, has ended its request, or turns to something else. */
    void flush(Reason reason) {
        DatagramSender socket = last;
        if (socket != null) {
            socket.outbox.flush(reason);
            turn();
        }
    }

    /** The same, where it is known to hold nothing. */
    void turn() {
        DatagramSender socket = last;
        if (socket != null) {
            socket.outbox.pacing.writerTurned();
            last = null;
        }
    }
}
