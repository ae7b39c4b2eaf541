package dev.systally.runtime.cure.datagram;

import dev.systally.runtime.cure.BatchCounts;
import dev.systally.runtime.cure.outbound.Holders;
import dev.systally.runtime.cure.outbound.TargetPacings;
import java.util.function.Predicate;

/** What the datagram sockets share from one start of batching to its stop. */
final class DatagramBatching extends Holders {
    /** It takes in a full Ethernet frame. The kernel's work on a larger datagram dwarfs the call. */
    private static final int LARGEST_HELD = 2048;

    final DatagramKernel kernel;
    final TargetPacings targets;
    private final int largestHeld;

    DatagramBatching(DatagramKernel kernel, long delay, int size, Predicate<String> allowed) {
        super(kernel, delay, size);
        this.kernel = kernel;
        targets = new TargetPacings(BatchCounts.DATAGRAMS, allowed);
        largestHeld = Math.min(LARGEST_HELD, buffers.size / 2 - MessageVector.OVERHEAD);
    }

    boolean isSmall(Datagram datagram) {
        return datagram.length > 0 && datagram.length <= largestHeld;
    }
}
