package dev.systally.runtime.cure.socket;

import dev.systally.runtime.cure.BatchCounts;
import dev.systally.runtime.cure.Reason;
import dev.systally.runtime.cure.outbound.TargetPacings;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the {@link BatchedSocket} of a descriptor, which keeps it. */
final class SocketTable {
    private final int slot;
    private final SocketBatching batching;
    private final TargetPacings targets;

    SocketTable(int slot, SocketBatching batching, Predicate<String> allowed) {
        this.slot = slot;
        this.batching = batching;
        targets = new TargetPacings(BatchCounts.SOCKETS, allowed);
    }

    /** One from an earlier start of batching still counts if it has failed. */
    @Nullable
    BatchedSocket find(Descriptor descriptor) {
        BatchedSocket socket = asSocket(descriptor.cureState(slot));
        return socket != null && (socket.batching == batching || socket.hasFailed()) ? socket : null;
    }

    BatchedSocket of(Descriptor descriptor) {
        BatchedSocket known = find(descriptor);
        return known != null ? known : open(descriptor);
    }

    private BatchedSocket open(Descriptor descriptor) {
        while (true) {
            Object before = descriptor.cureState(slot);
            BatchedSocket other = asSocket(before);
            if (other != null && (other.batching == batching || batching.timer.stopped)) {
                // Another thread was first; or this call began before a stop, and must not displace a later start's.
                return other;
            }
            BatchedSocket made = new BatchedSocket(batching, descriptor, targets.of(descriptor.target));
            if (descriptor.replaceCureState(slot, before, made)) {
                return made;
            }
        }
    }

    /** Learns of each last batch whether its peer refused it. */
    void settleAll() {
        for (Descriptor descriptor : Descriptors.all()) {
            BatchedSocket socket = asSocket(descriptor.cureState(slot));
            if (socket != null) {
                socket.outbox.settle(Reason.STOP);
            }
        }
    }

    int failuresUntold() {
        int untold = 0;
        for (Descriptor descriptor : Descriptors.all()) {
            BatchedSocket socket = asSocket(descriptor.cureState(slot));
            untold += socket != null && socket.failure.isUntold() ? 1 : 0;
        }
        return untold;
    }

    private static @Nullable BatchedSocket asSocket(@Nullable Object state) {
        return state instanceof BatchedSocket ? (BatchedSocket) state : null;
    }
}
