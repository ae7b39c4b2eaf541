package dev.systally.runtime.cure.write;

/**
 * Where everything is in a spool file; docs/spool.md describes it. Numbers are little-endian. Spools outlive the agent
 * that wrote them, so any change here needs a new {@link #VERSION} and a reader for the old one.
 *
 * <p>Only compile-time constants, which lets the {@code recover} command use them without the boot runtime.
 */
public final class SpoolFormat {
    /** The ASCII bytes {@code SYSTALLY}. */
    public static final long MAGIC = 0x594c_4c41_5453_5953L;

    public static final int VERSION = 2;

    public static final int HEADER_VERSION = 8;
    public static final int HEADER_SLOTS = 12;
    public static final int HEADER_SLOT_BYTES = 16;
    public static final int HEADER_PID = 24;
    public static final int HEADER_PROCESS_START = 32;
    /** Covers everything before it. */
    public static final int HEADER_CHECKSUM = 40;

    public static final int HEADER_BYTES = 4096;

    /** The count of held bytes, then their checksum: one aligned store publishes both. Zero in a free slot. */
    public static final int SLOT_LENGTH = 0;

    public static final int SLOT_DATA_CHECKSUM = 4;
    public static final int SLOT_STATE = 8;
    /** Covers the description: from {@link #SLOT_TYPE} to the end of the path. */
    public static final int SLOT_DESCRIPTION_CHECKSUM = 12;

    public static final int SLOT_TYPE = 16;
    public static final int SLOT_PATH_LENGTH = 20;
    public static final int SLOT_INODE = 24;
    public static final int SLOT_OFFSET = 32;
    public static final int SLOT_FILE_SIZE = 40;
    public static final int SLOT_MODIFIED_MICROS = 48;
    public static final int SLOT_PATH = 56;
    public static final int SLOT_DATA = 4096;

    /**
     * From version 2, a slot whose path ends before here has a table of further pieces. It grows down from the data, and
     * ends at an entry whose second half is zero.
     */
    public static final int SLOT_PIECES = 2048;

    public static final int PIECE_OFFSET = 0;
    public static final int PIECE_START = 8;
    public static final int PIECE_CHECKSUM = 12;
    public static final int PIECE_BYTES = 16;
    public static final int MAX_PIECES = (SLOT_DATA - SLOT_PIECES) / PIECE_BYTES;
    public static final int MAX_PATH_BYTES = SLOT_DATA - SLOT_PATH;
    public static final int MAX_SLOTS = 32;
    public static final int MAX_DATA_BYTES = 16 << 20;

    /** {@code HOLD}: none of the bytes has been given to the kernel. */
    public static final int STATE_HOLDING = 0x444c_4f48;
    /** {@code SEND}: any prefix of the bytes may have reached the target. */
    public static final int STATE_SENDING = 0x444e_4553;

    public static final int TYPE_APPEND = 1;
    public static final int TYPE_POSITIONED = 2;
    public static final int TYPE_PIPE = 3;

    /** In place of a pipe's inode, which is otherwise 0, once its reader has gone. Both add nothing to a checksum. */
    public static final long READER_GONE = -1;

    /** A checksum is the sum of the 32-bit words, the last one padded with zeros, modulo this. */
    public static final long CHECKSUM_MODULUS = 0xffff_ffffL;

    private SpoolFormat() {}
}
