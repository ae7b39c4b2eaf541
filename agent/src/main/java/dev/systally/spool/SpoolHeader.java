package dev.systally.spool;

import static dev.systally.runtime.cure.write.SpoolFormat.HEADER_BYTES;
import static dev.systally.runtime.cure.write.SpoolFormat.HEADER_CHECKSUM;
import static dev.systally.runtime.cure.write.SpoolFormat.HEADER_PID;
import static dev.systally.runtime.cure.write.SpoolFormat.HEADER_PROCESS_START;
import static dev.systally.runtime.cure.write.SpoolFormat.HEADER_SLOTS;
import static dev.systally.runtime.cure.write.SpoolFormat.HEADER_SLOT_BYTES;
import static dev.systally.runtime.cure.write.SpoolFormat.HEADER_VERSION;
import static dev.systally.runtime.cure.write.SpoolFormat.MAGIC;
import static dev.systally.runtime.cure.write.SpoolFormat.MAX_DATA_BYTES;
import static dev.systally.runtime.cure.write.SpoolFormat.MAX_SLOTS;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_DATA;
import static dev.systally.runtime.cure.write.SpoolFormat.VERSION;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;

/** The first page of a spool: its shape and its writer. */
@SuppressWarnings("ByteBufferBackingArray") // DeadSpool.read allocates each buffer, so it starts at its array's start.
final class SpoolHeader {
    // Hints that no checksum covers: a wrong one only sends bytes for stdout to a file, or leaves them in the spool.
    private static final int HEADER_PROGRAM = 48;
    private static final int HEADER_COMMAND = 52;

    int version = VERSION;
    final int slots;
    final int slotBytes;
    final long pid;
    final long processStart;
    final Invocation writer;

    SpoolHeader(int slots, int slotBytes, long pid, long processStart, Invocation writer) {
        this.writer = writer;
        this.slots = slots;
        this.slotBytes = slotBytes;
        this.pid = pid;
        this.processStart = processStart;
    }

    /** Parses as much of the first page as the file has. */
    static SpoolHeader parse(ByteBuffer page, long fileBytes) throws RefusedException {
        if (page.limit() < HEADER_SLOTS || page.getLong(0) != MAGIC) {
            throw new RefusedException("it is damaged or not a spool: it does not start like one");
        }
        long version = Integer.toUnsignedLong(page.getInt(HEADER_VERSION));
        if (version > VERSION) {
            throw new RefusedException("its format is version " + version + ", newer than version " + VERSION
                    + " that this Systally reads; recover it with the Systally that wrote it");
        }
        if (page.limit() < HEADER_BYTES
                || !Checksum.matches(page.getInt(HEADER_CHECKSUM), page.array(), 0, HEADER_CHECKSUM)) {
            throw new RefusedException("it is damaged: its header does not match its checksum");
        }
        SpoolHeader header = new SpoolHeader(
                page.getInt(HEADER_SLOTS),
                page.getInt(HEADER_SLOT_BYTES),
                page.getLong(HEADER_PID),
                page.getLong(HEADER_PROCESS_START),
                new Invocation(page.getInt(HEADER_PROGRAM), page.getInt(HEADER_COMMAND)));
        if (version < 1
                || header.slots < 1
                || header.slots > MAX_SLOTS
                || header.slotBytes <= SLOT_DATA
                || header.slotBytes > SLOT_DATA + MAX_DATA_BYTES) {
            throw new RefusedException("it is damaged: its header describes an impossible spool");
        }
        if (fileBytes != header.fileBytes()) {
            throw new RefusedException(
                    "it is damaged: it has " + fileBytes + " bytes and should have " + header.fileBytes());
        }
        header.version = (int) version;
        return header;
    }

    byte[] toBytes() {
        ByteBuffer page = ByteBuffer.allocate(HEADER_BYTES).order(LITTLE_ENDIAN);
        page.putLong(0, MAGIC)
                .putInt(HEADER_VERSION, VERSION)
                .putInt(HEADER_SLOTS, slots)
                .putInt(HEADER_SLOT_BYTES, slotBytes)
                .putLong(HEADER_PID, pid)
                .putLong(HEADER_PROCESS_START, processStart)
                .putInt(HEADER_PROGRAM, writer.program)
                .putInt(HEADER_COMMAND, writer.command);
        return page.putInt(HEADER_CHECKSUM, Checksum.of(page.array(), 0, HEADER_CHECKSUM))
                .array();
    }

    long positionOf(int slot) {
        return HEADER_BYTES + (long) slot * slotBytes;
    }

    long fileBytes() {
        return positionOf(slots);
    }

    boolean writerIsRunning() {
        return processStart >= 0 && Processes.startOf(pid) == processStart;
    }
}
