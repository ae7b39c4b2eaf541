package dev.systally.runtime.label;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Remembers paths by their hashes alone, in tables of fixed size where a newcomer takes the place of what was there.
 * Threads share them with no lock. Forgetting only makes a repeat pass for new work, so findings err towards silence.
 */
public final class RecentPaths {
    // The questions. The answer to one does not give the others.
    public static final int ATTRIBUTES = 0;
    public static final int REAL_PATH = 1;
    public static final int CONTENT = 2;

    private static final int ASKED_BITS = 14;
    private static final int WRITTEN_BITS = 8;

    /** Past this a count stands still, so that threads which ask for one path stop writing to one cache line. */
    private static final int MOST_TIMES = (1 << 16) + 1;

    /** The key is in the high half, and how often it was asked in the low. */
    private static final long[] ASKED = new long[1 << ASKED_BITS];

    private static final @Nullable Written[] WRITTEN = new Written[1 << WRITTEN_BITS];

    private RecentPaths() {}

    /** Returns how often the question has been asked since the path changed, this time included. */
    public static int asked(int path, int question) {
        if (path == 0) {
            return 1;
        }
        int key = key(path, question);
        int place = key >>> (Integer.SIZE - ASKED_BITS);
        long entry = ASKED[place];
        int times = (int) (entry >> Integer.SIZE) == key ? (int) entry : 0;
        if (times < MOST_TIMES) {
            ASKED[place] = (long) key << Integer.SIZE | ++times;
        }
        return times;
    }

    /** Notes that the process has made, emptied, replaced or deleted what the path names. */
    public static void changed(int path) {
        for (int question = ATTRIBUTES; question <= CONTENT; question++) {
            int key = key(path, question);
            int place = key >>> (Integer.SIZE - ASKED_BITS);
            if ((int) (ASKED[place] >> Integer.SIZE) == key) {
                ASKED[place] = 0;
            }
        }
    }

    public static void written(int path, Target target) {
        if (path != 0) {
            WRITTEN[placeOfWritten(path)] = new Written(path, target);
        }
    }

    public static @Nullable Target writtenAs(int path) {
        Written written = WRITTEN[placeOfWritten(path)];
        return written != null && written.path == path ? written.target : null;
    }

    private static int placeOfWritten(int path) {
        return key(path, CONTENT) >>> (Integer.SIZE - WRITTEN_BITS);
    }

    /** Names that differ by one in their last letter have hashes that do, so the question is not simply added. */
    private static int key(int path, int question) {
        return (path + question * 0x632BE5AB) * 0x9E3779B1;
    }

    static void reset() {
        Arrays.fill(ASKED, 0);
        Arrays.fill(WRITTEN, null);
    }

    private static final class Written {
        final int path;
        final Target target;

        Written(int path, Target target) {
            this.path = path;
            this.target = target;
        }
    }
}
