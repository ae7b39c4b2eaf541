package dev.systally.runtime.batch.socket;

import dev.systally.runtime.Descriptor;
import dev.systally.runtime.Descriptors;
import dev.systally.runtime.batch.BatchCounts;
import dev.systally.runtime.batch.Reason;
import dev.systally.runtime.count.Target;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the {@link BatchedSocket} of a descriptor, which keeps it. */
final class SocketTable {
    private static final AtomicReferenceFieldUpdater<Descriptor, @Nullable Object> STATE =
            AtomicReferenceFieldUpdater.newUpdater(Descriptor.class, Object.class, "batch");

    private final SocketBatching batching;
    private final Predicate<String> allowed;

    /** Targets are capped where they are made, which caps this too. */
    private final ConcurrentHashMap<Target, TargetPacing> targets = new ConcurrentHashMap<>();

    SocketTable(SocketBatching batching, Predicate<String> allowed) {
        this.batching = batching;
        this.allowed = allowed;
    }

    /** One from an earlier start of batching still counts if it has failed. */
    @Nullable
    BatchedSocket find(Descriptor descriptor) {
        BatchedSocket socket = asSocket(descriptor.batch);
        return socket != null && (socket.batching == batching || socket.hasFailed()) ? socket : null;
    }

    BatchedSocket of(Descriptor descriptor) {
        BatchedSocket known = find(descriptor);
        return known != null ? known : open(descriptor);
    }

    private BatchedSocket open(Descriptor descriptor) {
        while (true) {
            Object before = descriptor.batch;
            BatchedSocket other = asSocket(before);
            if (other != null && (other.batching == batching || batching.timer.stopped)) {
                // Another thread was first; or this call began before a stop, and must not displace a later start's.
                return other;
            }
            BatchedSocket made = new BatchedSocket(batching, descriptor, pacingOf(descriptor.target));
            if (STATE.compareAndSet(descriptor, before, made)) {
                return made;
            }
        }
    }

    private TargetPacing pacingOf(Target target) {
        TargetPacing known = targets.get(target);
        if (known != null) {
            return known;
        }
        BatchCounts counts = BatchCounts.of(BatchCounts.SOCKETS, target.label);
        TargetPacing made = new TargetPacing(counts, allowed.test(target.label));
        known = targets.putIfAbsent(target, made);
        return known == null ? made : known;
    }

    /** Learns of each last batch whether its peer refused it. */
    static void settleAll() {
        for (Descriptor descriptor : Descriptors.all()) {
            BatchedSocket socket = asSocket(descriptor.batch);
            if (socket != null) {
                socket.outbox.settle(Reason.STOP);
            }
        }
    }

    static int failuresUntold() {
        int untold = 0;
        for (Descriptor descriptor : Descriptors.all()) {
            BatchedSocket socket = asSocket(descriptor.batch);
            untold += socket != null && socket.failure.isUntold() ? 1 : 0;
        }
        return untold;
    }

    private static @Nullable BatchedSocket asSocket(@Nullable Object state) {
        return state instanceof BatchedSocket ? (BatchedSocket) state : null;
    }
}
