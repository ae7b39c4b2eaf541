package dev.systally.runtime.cure.write;

import java.util.Arrays;

/**
 * Where the bytes of a batch belong, for a handle that moves about in its file. The slot is only ever added to, so that
 * a kill leaves it whole: a write that does not follow the last one starts a new piece, and later pieces cover earlier.
 */
final class Pieces {
    /** From {@link #find}. */
    static final int NOT_HELD = -1;

    private long[] offsets = new long[4];
    private int[] starts = new int[4];
    private int count;

    // All the pieces lie between these.
    private long low;
    private long high;

    /** Where the last piece ends in the file, and in the slot. */
    private long end;

    private int length;

    void begin(long offset) {
        offsets[0] = offset;
        count = 1;
        low = offset;
        high = offset;
        end = offset;
        length = 0;
    }

    /** Whether a write there would leave no gap between the pieces. */
    boolean touches(long offset, long size) {
        return offset <= high && offset + size >= low;
    }

    boolean follows(long offset) {
        return offset == end;
    }

    int count() {
        return count;
    }

    /** Makes room for one more, so that nothing can fail once a write has been taken. */
    void reserve() {
        if (count == offsets.length) {
            long[] moreOffsets = Arrays.copyOf(offsets, 2 * count);
            starts = Arrays.copyOf(starts, 2 * count);
            offsets = moreOffsets;
        }
    }

    void startPiece(long offset) {
        offsets[count] = offset;
        starts[count++] = length;
        end = offset;
        low = Math.min(low, offset);
    }

    void added(int size) {
        length += size;
        end += size;
        high = Math.max(high, end);
    }

    long offset(int piece) {
        return offsets[piece];
    }

    int start(int piece) {
        return starts[piece];
    }

    int size(int piece) {
        return (piece + 1 < count ? starts[piece + 1] : length) - starts[piece];
    }

    long end(int piece) {
        return offsets[piece] + size(piece);
    }

    /** Where in the slot a range of the file is, if the last piece that overlaps it has all of it. */
    int find(long offset, long size) {
        for (int piece = count - 1; piece >= 0; piece--) {
            if (offset < end(piece) && offset + size > offsets[piece]) {
                boolean whole = offset >= offsets[piece] && offset + size <= end(piece);
                return whole ? starts[piece] + (int) (offset - offsets[piece]) : NOT_HELD;
            }
        }
        return NOT_HELD;
    }

    /** The unbroken stretches that the pieces make up, as pairs of a start and an end, from the lowest. */
    long[] stretches() {
        long[] from = Arrays.copyOf(offsets, count);
        long[] to = new long[count];
        for (int piece = 0; piece < count; piece++) {
            to[piece] = end(piece);
        }
        sort(from);
        sort(to);
        long[] pairs = new long[2 * count];
        int filled = 0;
        for (int i = 0; i < count; i++) {
            if (i == 0 || from[i] > to[i - 1]) {
                pairs[filled] = from[i];
                filled += 2;
            }
            pairs[filled - 1] = to[i];
        }
        return Arrays.copyOf(pairs, filled);
    }

    /** The JDK's sort would load classes inside a hook. */
    private static void sort(long[] values) {
        for (int i = 1; i < values.length; i++) {
            long value = values[i];
            int place = i;
            for (; place > 0 && values[place - 1] > value; place--) {
                values[place] = values[place - 1];
            }
            values[place] = value;
        }
    }
}
