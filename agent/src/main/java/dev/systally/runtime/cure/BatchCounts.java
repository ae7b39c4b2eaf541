package dev.systally.runtime.cure;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** What batching did for one target label. The adds are atomic, so count a batch when it leaves, not each write. */
@SuppressWarnings("EnumOrdinal") // It indexes an array that never leaves this class.
public final class BatchCounts {
    public static final String LOGS = "logs";
    public static final String FILES = "files";
    public static final String READS = "reads";
    public static final String SOCKETS = "sockets";
    public static final String DATAGRAMS = "datagrams";

    private static final int WRITES = Reason.values().length;
    private static final int BYTES = WRITES + 1;
    private static final int LOST = WRITES + 2;

    /** The labels are capped where they are made, which caps this too. */
    private static final ConcurrentHashMap<String, BatchCounts> ALL = new ConcurrentHashMap<>();

    public final String mode;
    public final String target;

    /** Why a hot target is not batched, as a lower-case clause such as "it is a terminal". */
    public volatile @Nullable String whyNot;

    private final AtomicLongArray counts = new AtomicLongArray(LOST + 1);

    private BatchCounts(String mode, String target) {
        this.mode = mode;
        this.target = target;
    }

    /** The one object for a mode and the label of a counted target. It builds a key, so remember the answer. */
    public static BatchCounts of(String mode, String target) {
        String key = mode + ' ' + target;
        BatchCounts known = ALL.get(key);
        if (known != null) {
            return known;
        }
        BatchCounts made = new BatchCounts(mode, target);
        known = ALL.putIfAbsent(key, made);
        return known == null ? made : known;
    }

    public static List<BatchCounts> all(String mode) {
        List<BatchCounts> found = new ArrayList<>();
        for (BatchCounts counts : ALL.values()) {
            if (counts.mode.equals(mode)) {
                found.add(counts);
            }
        }
        return found;
    }

    public static void reset(String mode) {
        ALL.values().removeAll(all(mode));
    }

    public void held(long writes, long bytes) {
        counts.addAndGet(WRITES, writes);
        counts.addAndGet(BYTES, bytes);
    }

    /** Counts one syscall that delivered held bytes. */
    public void flushed(Reason reason) {
        counts.incrementAndGet(reason.ordinal());
    }

    public void lost(long bytes) {
        counts.addAndGet(LOST, bytes);
    }

    public long heldWrites() {
        return counts.get(WRITES);
    }

    public long heldBytes() {
        return counts.get(BYTES);
    }

    public long flushes(Reason reason) {
        return counts.get(reason.ordinal());
    }

    public long lostBytes() {
        return counts.get(LOST);
    }
}
