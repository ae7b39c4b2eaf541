package dev.systally.spool;

import static dev.systally.runtime.cure.write.SpoolFormat.MAX_PATH_BYTES;
import static dev.systally.runtime.cure.write.SpoolFormat.PIECE_BYTES;
import static dev.systally.runtime.cure.write.SpoolFormat.PIECE_CHECKSUM;
import static dev.systally.runtime.cure.write.SpoolFormat.PIECE_OFFSET;
import static dev.systally.runtime.cure.write.SpoolFormat.PIECE_START;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_DATA;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_DATA_CHECKSUM;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_DESCRIPTION_CHECKSUM;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_FILE_SIZE;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_INODE;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_LENGTH;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_MODIFIED_MICROS;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_OFFSET;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_PATH;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_PATH_LENGTH;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_PIECES;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_STATE;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_TYPE;
import static dev.systally.runtime.cure.write.SpoolFormat.STATE_HOLDING;
import static dev.systally.runtime.cure.write.SpoolFormat.STATE_SENDING;
import static dev.systally.runtime.cure.write.SpoolFormat.TYPE_APPEND;
import static dev.systally.runtime.cure.write.SpoolFormat.TYPE_PIPE;
import static dev.systally.runtime.cure.write.SpoolFormat.TYPE_POSITIONED;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One slot of a dead process's spool: the bytes, and the file as it was when the first of them was held. */
@SuppressWarnings("ByteBufferBackingArray") // DeadSpool.read allocates each buffer, so it starts at its array's start.
final class HeldBytes implements Comparable<HeldBytes> {
    final int slot;
    final boolean sending;
    final int type;
    final String path;
    final long inode;
    final long offset;
    final long fileSize;
    final long modifiedMicros;
    final byte[] bytes;

    /** How many of the first bytes are known to be somewhere in the file: see {@link #appendingFrom}. */
    final int delivered;

    /** Where each run of the bytes belongs, in the order of their writing. Empty if they are all one run. */
    final List<Piece> pieces = new ArrayList<>();

    /** The path as it is stored. */
    private final byte[] rawPath;

    /** Parses a whole slot that is not free. */
    HeldBytes(int slot, ByteBuffer content, int version) throws RefusedException {
        this.slot = slot;
        int length = content.getInt(SLOT_LENGTH);
        int pathLength = content.getInt(SLOT_PATH_LENGTH);
        int state = content.getInt(SLOT_STATE);
        byte[] raw = content.array();
        require(length > 0 && length <= content.limit() - SLOT_DATA, "has an impossible length");
        require(state == STATE_HOLDING || state == STATE_SENDING, "is in an unknown state");
        require(
                pathLength >= 0
                        && pathLength <= MAX_PATH_BYTES
                        && Checksum.matches(
                                content.getInt(SLOT_DESCRIPTION_CHECKSUM), raw, SLOT_TYPE, SLOT_PATH + pathLength),
                "has a description that does not match its checksum");
        require(
                Checksum.matches(content.getInt(SLOT_DATA_CHECKSUM), raw, SLOT_DATA, SLOT_DATA + length),
                "has bytes that do not match their checksum");
        sending = state == STATE_SENDING;
        type = content.getInt(SLOT_TYPE);
        rawPath = Arrays.copyOfRange(raw, SLOT_PATH, SLOT_PATH + pathLength);
        path = new String(rawPath, UTF_8);
        inode = content.getLong(SLOT_INODE);
        offset = content.getLong(SLOT_OFFSET);
        fileSize = content.getLong(SLOT_FILE_SIZE);
        modifiedMicros = content.getLong(SLOT_MODIFIED_MICROS);
        bytes = Arrays.copyOfRange(raw, SLOT_DATA, SLOT_DATA + length);
        require(
                type >= TYPE_APPEND
                        && type <= TYPE_PIPE
                        && fileSize >= 0
                        && offset >= 0
                        && offset + length > 0
                        && (type != TYPE_APPEND || (fileSize >= offset && fileSize - offset < (sending ? length : 1))),
                "describes an impossible target");
        delivered = type == TYPE_APPEND ? (int) (fileSize - offset) : 0;
        if (version > 1 && type == TYPE_POSITIONED && SLOT_PATH + pathLength + Long.BYTES <= SLOT_PIECES) {
            readPieces(content);
        }
    }

    private void readPieces(ByteBuffer content) throws RefusedException {
        long place = offset;
        int start = 0;
        for (int entry = SLOT_DATA - PIECE_BYTES;
                entry >= SLOT_PIECES && content.getLong(entry + PIECE_START) != 0;
                entry -= PIECE_BYTES) {
            int next = content.getInt(entry + PIECE_START);
            require(
                    Checksum.matches(
                                    content.getInt(entry + PIECE_CHECKSUM),
                                    content.array(),
                                    entry,
                                    entry + PIECE_CHECKSUM)
                            && next >= start
                            && next <= bytes.length
                            && content.getLong(entry + PIECE_OFFSET) >>> 48 == 0,
                    "has a damaged table of pieces");
            pieces.add(new Piece(place, start, next - start));
            place = content.getLong(entry + PIECE_OFFSET);
            start = next;
        }
        if (!pieces.isEmpty()) {
            pieces.add(new Piece(place, start, bytes.length - start));
        }
    }

    /** A run of the bytes, and its place in the file. */
    static final class Piece {
        final long offset;
        final int start;
        final int size;

        Piece(long offset, int start, int size) {
            this.offset = offset;
            this.start = start;
            this.size = size;
        }
    }

    private HeldBytes(HeldBytes like, int type, long offset, long fileSize, byte[] bytes) {
        this.type = type;
        this.offset = offset;
        this.fileSize = fileSize;
        this.bytes = bytes;
        slot = like.slot;
        sending = true;
        rawPath = like.rawPath;
        path = like.path;
        inode = like.inode;
        modifiedMicros = like.modifiedMicros;
        delivered = type == TYPE_APPEND ? (int) (fileSize - offset) : 0;
    }

    /** Says that the byte of this index goes next, at the end of a file of this size. */
    HeldBytes appendingFrom(int index, long size) {
        return new HeldBytes(this, TYPE_APPEND, size - index, size, bytes);
    }

    /** What is left once the file ends with the first so many. */
    HeldBytes after(int count) {
        return new HeldBytes(
                this, type, offset + count, offset + count, Arrays.copyOfRange(bytes, count, bytes.length));
    }

    /** The slot up to the end of its path, marked as sending. */
    ByteBuffer description() {
        ByteBuffer content = ByteBuffer.allocate(SLOT_PATH + rawPath.length).order(LITTLE_ENDIAN);
        content.putInt(SLOT_LENGTH, bytes.length)
                .putInt(SLOT_DATA_CHECKSUM, Checksum.of(bytes, 0, bytes.length))
                .putInt(SLOT_STATE, STATE_SENDING)
                .putInt(SLOT_TYPE, type)
                .putInt(SLOT_PATH_LENGTH, rawPath.length)
                .putLong(SLOT_INODE, inode)
                .putLong(SLOT_OFFSET, offset)
                .putLong(SLOT_FILE_SIZE, fileSize)
                .putLong(SLOT_MODIFIED_MICROS, modifiedMicros)
                .position(SLOT_PATH)
                .put(rawPath);
        return content.putInt(SLOT_DESCRIPTION_CHECKSUM, Checksum.of(content.array(), SLOT_TYPE, content.limit()))
                .rewind();
    }

    /** Slots for one file are delivered in the order of their places in it. */
    @Override
    public int compareTo(HeldBytes other) {
        return offset != other.offset ? Long.compare(offset, other.offset) : Integer.compare(slot, other.slot);
    }

    private void require(boolean sound, String otherwise) throws RefusedException {
        if (!sound) {
            throw new RefusedException("it is damaged: slot " + slot + " " + otherwise);
        }
    }
}
