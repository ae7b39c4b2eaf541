package dev.systally.spool;

import static dev.systally.runtime.cure.write.SpoolFormat.TYPE_APPEND;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/**
 * Puts one slot's bytes into the file that they were meant for, exactly once.
 *
 * <p>Before its first byte goes out a slot is marked as sending, by its writer and by recovery alike, and says where in
 * the file that byte will go. With the mark, the file's own content tells how far the bytes got, so a delivery can be
 * killed and repeated any number of times, whatever is added to the file in between.
 */
@SuppressWarnings("ByteBufferBackingArray") // DeadSpool.read allocates each buffer, so it starts at its array's start.
final class Delivery {
    private static final int SEARCH_BYTES = 4 << 20;

    /** The control characters that logs have: bell to carriage return, and the escape that begins a colour. */
    private static final int CONTROLS_IN_TEXT = 0b111_1111 << 7 | 1 << 27;

    private final DeadSpool spool;
    private final HeldBytes held;
    private final TargetFile file;

    Delivery(DeadSpool spool, HeldBytes held, TargetFile file) {
        this.spool = spool;
        this.held = held;
        this.file = file;
    }

    /** Returns how many bytes were missing and are now in the file. */
    int run() throws IOException, UndeliverableException {
        int length = held.bytes.length;
        int arrived = held.sending ? matching(held.offset, held.delivered) : 0;
        if (arrived < length && isAsLeft(arrived)) {
            send(arrived, held.offset + arrived, held.type == TYPE_APPEND);
        } else if (arrived < length) {
            arrived = !held.sending ? 0 : wroteAtTheEnd() && wasOvertaken() ? length : wholeLinesOf(arrived);
            if (arrived < length) {
                checkOnlyGrew();
                send(arrived, file.facts.size, true);
            }
        }
        file.channel.force(false);
        return length - arrived;
    }

    /** Where the held bytes, from an index on, first differ from the file's, if their start belongs at the offset. */
    private int matching(long offset, int from) throws IOException {
        int rest = held.bytes.length - from;
        ByteBuffer there = DeadSpool.read(file.channel, offset + from, rest);
        int mismatch = there.mismatch(ByteBuffer.wrap(held.bytes, from, rest));
        return from + (mismatch < 0 ? rest : mismatch);
    }

    /** Whether nothing but a write of these very bytes has touched the file. */
    private boolean isAsLeft(int arrived) {
        long size = file.facts.size;
        if (arrived > held.delivered) {
            // A write that was cut short leaves the file as long as it was, or ending where the write stopped.
            return size == Math.max(held.fileSize, held.offset + arrived);
        }
        // The time matters because a file that is deleted and made again often gets its old inode back. But a write
        // that found the disk full has changed the time and nothing else.
        boolean refused = held.sending && held.offset + arrived >= size && file.renamedTo == null;
        return size == held.fileSize && (refused || file.facts.modifiedMicros == held.modifiedMicros);
    }

    /** Lines that come late are still lines, but binary records may depend on their place. */
    private void checkOnlyGrew() throws UndeliverableException {
        if (file.renamedTo != null) {
            throw TargetFile.lostTrackOf(Path.of(held.path));
        }
        if (!wroteAtTheEnd() || file.facts.size < held.fileSize || !isText()) {
            throw new UndeliverableException("the file has changed since");
        }
    }

    /** A shell that runs one command after another into a file gives them one position, and no append mode. */
    private boolean wroteAtTheEnd() {
        return held.type == TYPE_APPEND || (file.stream != null && held.offset == held.fileSize);
    }

    private boolean isText() {
        for (byte b : held.bytes) {
            if (b >= 0 && b < ' ' && (CONTROLS_IN_TEXT & 1 << b) == 0) {
                return false;
            }
        }
        return true;
    }

    /** Whether they all arrived, behind what another process appended just before. */
    private boolean wasOvertaken() throws IOException {
        String wanted = new String(held.bytes, held.delivered, held.bytes.length - held.delivered, ISO_8859_1);
        for (long at = held.offset + held.delivered; at < file.facts.size; at += SEARCH_BYTES) {
            int length = (int) Math.min(SEARCH_BYTES + wanted.length(), file.facts.size - at);
            ByteBuffer part = DeadSpool.read(file.channel, at, length);
            if (new String(part.array(), 0, part.limit(), ISO_8859_1).contains(wanted)) {
                return true;
            }
        }
        return false;
    }

    /** Part of a line proves nothing, since the line that came instead may begin the same way. It is sent whole. */
    private int wholeLinesOf(int matching) {
        int end = matching;
        while (end > held.delivered && held.bytes[end - 1] != '\n') {
            end--;
        }
        return end;
    }

    private void send(int from, long position, boolean appends) throws IOException {
        HeldBytes sending = appends ? held.appendingFrom(from, position) : held;
        spool.markSending(sending);
        try {
            file.write(ByteBuffer.wrap(held.bytes).position(from), position, appends);
        } catch (IOException refused) {
            int arrived = matching(sending.offset, from);
            long end = sending.offset + arrived;
            if (arrived > 0 && arrived < held.bytes.length && file.channel.size() == end) {
                spool.shorten(sending, arrived);
            }
            throw refused;
        }
    }
}
