package dev.systally.runtime.cure.write;

import static dev.systally.runtime.cure.write.SpoolFormat.MAX_PATH_BYTES;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_DATA;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_FILE_SIZE;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_INODE;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_LENGTH;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_MODIFIED_MICROS;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_OFFSET;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_PATH;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_STATE;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_TYPE;
import static dev.systally.runtime.cure.write.SpoolFormat.STATE_HOLDING;
import static dev.systally.runtime.cure.write.SpoolFormat.STATE_SENDING;

import dev.systally.runtime.jvm.Platform;
import org.jspecify.annotations.Nullable;

/**
 * Writes one slot of the spool. Each change is published by one last store, and no call follows that store, so neither
 * a kill nor a stack overflow leaves half of one. The caller checks for room, and keeps other threads out.
 */
public final class SpoolSlot {
    private static final long WORD = 0xffff_ffffL;
    private static final int CACHE_LINE = 64;

    private final long address;
    private int length;
    private long checksum;
    private long descriptionChecksum;

    /** How much of the space for the table of pieces is not zero, counted down from the data. */
    private int tableBytes;

    private boolean pathFillsTable;

    public SpoolSlot(long address) {
        this.address = address;
    }

    /** The size of a slot that holds this many bytes. A copy may store up to seven more past their end. */
    public static int bytesFor(int capacity) {
        return SLOT_DATA + (capacity + Long.BYTES + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    }

    public int length() {
        return length;
    }

    public long data() {
        return address + SLOT_DATA;
    }

    /** Says where the bytes of an empty slot will belong, and what that file is like now. */
    public void describe(int type, byte[] path, long inode, long offset, long fileSize, long modifiedMicros) {
        int pathLength = path.length <= MAX_PATH_BYTES ? path.length : 0;
        pathFillsTable = SpoolFormat.SLOT_PATH + pathLength + Long.BYTES > SpoolFormat.SLOT_PIECES;
        tableBytes = pathFillsTable ? SLOT_DATA - SpoolFormat.SLOT_PIECES : 0;
        long sum = copy(path, 0, address + SLOT_PATH, pathLength)
                + put(address + SLOT_TYPE, (long) pathLength << 32 | type)
                + put(address + SLOT_INODE, inode)
                + put(address + SLOT_OFFSET, offset)
                + put(address + SLOT_FILE_SIZE, fileSize)
                + put(address + SLOT_MODIFIED_MICROS, modifiedMicros);
        descriptionChecksum = fold(fold(sum));
        put(address + SLOT_STATE, descriptionChecksum << 32 | STATE_HOLDING);
    }

    public boolean hasRoomForPiece(int piece) {
        return !pathFillsTable && piece <= SpoolFormat.MAX_PIECES;
    }

    /** Says that the bytes to come belong at this offset of the file. The first piece is 0, and needs no entry. */
    public void startPiece(int piece, long offset) {
        tableBytes = piece * SpoolFormat.PIECE_BYTES;
        long entry = data() - tableBytes;
        long sum = fold(fold(put(entry + SpoolFormat.PIECE_OFFSET, offset) + length));
        Platform.get().publishLong(entry + SpoolFormat.PIECE_START, sum << 32 | length);
    }

    /** Adds bytes from an index of an array or, with no array, from an address. */
    public void add(byte @Nullable [] array, long at, int count) {
        publish(copy(array, at, data() + length, count), count);
    }

    public void add(byte value) {
        publish(put(data() + length, value & 0xff), 1);
    }

    private void publish(long sum, int count) {
        // The sum took the first byte as the lowest of a word. Shifting it moves every byte to its real place.
        long total = fold(fold(checksum + (fold(sum) << (8 * (length & 3)))));
        int longer = length + count;
        Platform.get().publishLong(address + SLOT_LENGTH, total << 32 | longer);
        checksum = total;
        length = longer;
    }

    /** Call it before the first byte is given to the kernel. */
    public void markSending() {
        Platform.get().publishLong(address + SLOT_STATE, descriptionChecksum << 32 | STATE_SENDING);
    }

    /** For a pipe's slot, so that its bytes are kept but never put into the output of another run. */
    public void markReaderGone() {
        Platform.get().publishLong(address + SLOT_INODE, SpoolFormat.READER_GONE);
    }

    /** Frees the slot, and then wipes it: the file may be private or deleted, and the spool lies elsewhere. */
    public void clear() {
        Platform.get().publishLong(address + SLOT_LENGTH, 0);
        Platform.get().zero(data() - tableBytes, tableBytes + length);
        tableBytes = 0;
        checksum = 0;
        length = 0;
    }

    /** Returns the sum of the 32-bit words that it copied. */
    private static long copy(byte @Nullable [] array, long from, long to, int count) {
        long sum = 0;
        int whole = count & -Long.BYTES;
        for (int i = 0; i < whole; i += Long.BYTES) {
            sum += put(to + i, eightBytes(array, from + i));
        }
        int rest = count - whole;
        if (rest == 0) {
            return sum;
        }
        // Nothing may be read past the end of the source, so the last eight bytes overlap those before them.
        long tail = whole == 0
                ? fewBytes(array, from, rest)
                : eightBytes(array, from + count - Long.BYTES) >>> (8 * (Long.BYTES - rest));
        return sum + put(to + whole, tail);
    }

    private static long eightBytes(byte @Nullable [] array, long at) {
        return array != null
                ? Platform.get().getLong(array, (int) at)
                : Platform.get().getLong(at);
    }

    private static long fewBytes(byte @Nullable [] array, long at, int count) {
        long bytes = 0;
        for (int i = count - 1; i >= 0; i--) {
            bytes = bytes << 8
                    | ((array != null ? array[(int) at + i] : Platform.get().getByte(at + i)) & 0xff);
        }
        return bytes;
    }

    private static long put(long to, long value) {
        Platform.get().putLong(to, value);
        return fold(value);
    }

    /** Keeps a number's value modulo 2^32 - 1. Twice brings any number within 32 bits. */
    private static long fold(long value) {
        return (value & WORD) + (value >>> 32);
    }
}
