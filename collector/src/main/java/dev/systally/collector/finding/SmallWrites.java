package dev.systally.collector.finding;

import dev.systally.collector.model.Direction;
import java.util.Optional;

/** What the four findings about small writes share: the estimate, the evidence and the batching option. */
final class SmallWrites {
    private SmallWrites() {}

    /**
     * Starts a finding if a buffer would save enough of these writes.
     *
     * @param flushes how often even a buffered writer would have to write
     * @param batchMode the mode of batching that covers the target
     */
    static Optional<Finding.Builder> finding(String name, Usage usage, Calls writes, long flushes, String batchMode) {
        long saved = writes.savedByBuffer(Calls.SMALL_BYTES, flushes);
        if (!usage.matters(saved) || usage.workload().isBatched(usage.target(), Direction.WRITE)) {
            return Optional.empty();
        }
        Finding.Builder finding = usage.finding(name, writes)
                .evidence(usage.rate(writes.carrying(), "write", " to " + usage.target()) + ", of "
                        + Figures.bytes(writes.meanBytes()) + " on average.")
                .saves(saved, writes.busyNanos(saved));
        long cured = BatchOffer.byHolding(batchMode, usage, writes, flushes);
        return Optional.of(BatchOffer.add(finding, usage, batchMode, saved, cured));
    }
}
