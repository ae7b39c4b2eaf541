package dev.systally.collector.model;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What batching did for one target. In the mode {@code reads}, a held write is a read that was answered, and a flush is
 * a syscall that read ahead.
 */
public final class BatchTarget {
    private final String mode;
    private final String target;
    private final long heldWrites;
    private final long heldBytes;
    private final Map<String, Long> flushes;
    private final long lostBytes;
    private final @Nullable String whyNotBatched;
    private final long mostPassedThrough;

    public BatchTarget(
            String mode,
            String target,
            long heldWrites,
            long heldBytes,
            Map<String, Long> flushes,
            long lostBytes,
            @Nullable String whyNotBatched) {
        this(mode, target, heldWrites, heldBytes, flushes, lostBytes, whyNotBatched, Long.MAX_VALUE);
    }

    private BatchTarget(
            String mode,
            String target,
            long heldWrites,
            long heldBytes,
            Map<String, Long> flushes,
            long lostBytes,
            @Nullable String whyNotBatched,
            long mostPassedThrough) {
        this.mostPassedThrough = mostPassedThrough;
        this.mode = mode;
        this.target = target;
        this.heldWrites = heldWrites;
        this.heldBytes = heldBytes;
        this.flushes = Collections.unmodifiableMap(new TreeMap<>(flushes));
        this.lostBytes = lostBytes;
        this.whyNotBatched = whyNotBatched;
    }

    /** Which of a target's calls a mode takes. */
    public static Direction directionOf(String mode) {
        return mode.equals("reads") ? Direction.READ : Direction.WRITE;
    }

    public Direction direction() {
        return directionOf(mode);
    }

    /** One mode, as the {@code batch} option spells it. */
    public String mode() {
        return mode;
    }

    public String target() {
        return target;
    }

    public long heldWrites() {
        return heldWrites;
    }

    public long heldBytes() {
        return heldBytes;
    }

    /** The syscalls that delivered held bytes, by reason. */
    public Map<String, Long> flushes() {
        return flushes;
    }

    public long lostBytes() {
        return lostBytes;
    }

    public @Nullable String whyNotBatched() {
        return whyNotBatched;
    }

    /** How many of the target's other calls came while the mode was on; {@link Long#MAX_VALUE} if all did. */
    public long mostPassedThrough() {
        return mostPassedThrough;
    }

    public BatchTarget passingThroughAtMost(long calls) {
        return new BatchTarget(mode, target, heldWrites, heldBytes, flushes, lostBytes, whyNotBatched, calls);
    }

    public long totalFlushes() {
        long sum = 0;
        for (long count : flushes.values()) {
            sum += count;
        }
        return sum;
    }

    BatchTarget since(BatchTarget earlier) {
        Map<String, Long> recent = new TreeMap<>();
        for (Map.Entry<String, Long> now : flushes.entrySet()) {
            recent.put(now.getKey(), Math.max(0, now.getValue() - earlier.flushes.getOrDefault(now.getKey(), 0L)));
        }
        return new BatchTarget(
                mode,
                target,
                Math.max(0, heldWrites - earlier.heldWrites),
                Math.max(0, heldBytes - earlier.heldBytes),
                recent,
                Math.max(0, lostBytes - earlier.lostBytes),
                whyNotBatched,
                earlier.mostPassedThrough == Long.MAX_VALUE
                        ? mostPassedThrough
                        : Math.max(0, mostPassedThrough - earlier.mostPassedThrough));
    }
}
