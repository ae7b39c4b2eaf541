package dev.systally.runtime.cure;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * The files that this process has mapped, locked or synced. A mapping outlives its descriptor, so nothing is ever
 * forgotten. It is a Bloom filter, to stay small: a false answer only leaves a file unbatched. So does a
 * later file that is given the same inode number.
 */
public final class DurableFiles {
    /** It outlives a change of options, as the mappings and locks do. */
    public static final DurableFiles ALL = new DurableFiles();

    /** For a file whose device is not known. */
    static final long ANY_DEVICE = -1;

    private static final int BITS = 20;
    private static final int PROBES = 3;

    private final AtomicLongArray words = new AtomicLongArray((1 << BITS) / Long.SIZE);

    /** Learns of the mappings and locks that were made while no cure was watching. */
    public void learnFromProc() throws IOException {
        ProcFiles.addMappedAndLocked(this);
    }

    public void add(@Nullable FileStatus file) {
        if (file != null) {
            add(file.device, file.inode);
        }
    }

    void add(long device, long inode) {
        long hash = hash(device, inode);
        for (int i = 0; i < PROBES; i++, hash <<= BITS) {
            int bit = (int) (hash >>> (Long.SIZE - BITS));
            long word;
            do {
                word = words.get(bit / Long.SIZE);
            } while ((word & 1L << bit) == 0 && !words.compareAndSet(bit / Long.SIZE, word, word | 1L << bit));
        }
    }

    public boolean contains(FileStatus file) {
        return contains(hash(file.device, file.inode)) || contains(hash(ANY_DEVICE, file.inode));
    }

    private boolean contains(long hash) {
        for (int i = 0; i < PROBES; i++) {
            int bit = (int) (hash << (i * BITS) >>> (Long.SIZE - BITS));
            if ((words.get(bit / Long.SIZE) & 1L << bit) == 0) {
                return false;
            }
        }
        return true;
    }

    private static long hash(long device, long inode) {
        long hash = (inode + device * 0x9E3779B97F4A7C15L) * 0xBF58476D1CE4E5B9L;
        return (hash ^ hash >>> 29) * 0x94D049BB133111EBL;
    }
}
