package dev.systally.spool;

import static dev.systally.runtime.cure.write.SpoolFormat.HEADER_BYTES;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_DATA;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_LENGTH;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_PATH;
import static dev.systally.runtime.cure.write.SpoolFormat.SLOT_STATE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A spool that recovery has locked: reads its slots, and records progress in them as its writer would have. */
final class DeadSpool {
    final SpoolHeader header;
    private final FileChannel channel;

    DeadSpool(FileChannel channel) throws IOException {
        this.channel = channel;
        header = SpoolHeader.parse(read(channel, 0, HEADER_BYTES), channel.size());
    }

    /** Every slot that holds bytes. All are checked before any is returned, so a damaged spool delivers nothing. */
    List<HeldBytes> held() throws IOException {
        List<HeldBytes> held = new ArrayList<>();
        for (int slot = 0; slot < header.slots; slot++) {
            if (!isFree(slot)) {
                held.add(new HeldBytes(slot, readFully(slot, header.slotBytes), header.version));
            }
        }
        Collections.sort(held);
        return held;
    }

    private boolean isFree(int slot) throws IOException {
        return readFully(slot, Long.BYTES).getLong(SLOT_LENGTH) == 0;
    }

    /** A slot starts on a multiple of 64, so this write stays inside one page, and no kill can tear it. */
    void markSending(HeldBytes held) throws IOException {
        write(channel, header.positionOf(held.slot), held.description().limit(SLOT_PATH));
    }

    void free(HeldBytes held) throws IOException {
        write(channel, header.positionOf(held.slot) + SLOT_LENGTH, ByteBuffer.allocate(Long.BYTES));
    }

    /**
     * Drops a slot's first bytes by moving the rest to a free slot, if there is one. A kill can leave both, and then the
     * second to be delivered finds its bytes in the file.
     */
    void shorten(HeldBytes held, int count) throws IOException {
        for (int slot = 0; slot < header.slots; slot++) {
            if (isFree(slot)) {
                HeldBytes rest = held.after(count);
                long start = header.positionOf(slot);
                write(channel, start + SLOT_DATA, ByteBuffer.wrap(rest.bytes));
                write(channel, start + SLOT_STATE, rest.description().position(SLOT_STATE));
                write(channel, start, rest.description().limit(SLOT_STATE));
                free(held);
                return;
            }
        }
    }

    /** Zeroes all but the bytes that are still held. Release 0.1.0 left delivered ones behind, and so may a kill. */
    void wipeDelivered() throws IOException {
        for (int slot = 0; slot < header.slots; slot++) {
            ByteBuffer content = readFully(slot, header.slotBytes);
            int length = content.getInt(SLOT_LENGTH);
            int from = length == 0 ? 0 : SLOT_DATA + length;
            ByteBuffer zeros = ByteBuffer.allocate(header.slotBytes - from);
            if (content.position(from).mismatch(zeros) >= 0) {
                write(channel, header.positionOf(slot) + from, zeros);
            }
        }
    }

    private ByteBuffer readFully(int slot, int length) throws IOException {
        ByteBuffer content = read(channel, header.positionOf(slot), length);
        if (content.limit() < length) {
            throw new RefusedException("it is damaged: it ends inside slot " + slot);
        }
        return content;
    }

    /** Reads up to {@code length} bytes; fewer only at the end of the file. */
    static ByteBuffer read(FileChannel file, long position, int length) throws IOException {
        ByteBuffer content = ByteBuffer.allocate(length).order(LITTLE_ENDIAN);
        int count = 0;
        while (content.hasRemaining() && count >= 0) {
            count = file.read(content, position + content.position());
        }
        return content.flip();
    }

    static void write(FileChannel file, long position, ByteBuffer content) throws IOException {
        for (long at = position; content.hasRemaining(); ) {
            at += file.write(content, at);
        }
    }
}
