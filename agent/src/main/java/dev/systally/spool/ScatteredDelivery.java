package dev.systally.spool;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/**
 * Puts a slot of several pieces into its file. Writing them all, in their order, gives the same file however many have
 * been written before, so the only question is whether anything else has touched it.
 */
final class ScatteredDelivery {
    private ScatteredDelivery() {}

    /** Returns how many bytes it wrote. */
    static int run(DeadSpool spool, HeldBytes held, TargetFile file) throws IOException, UndeliverableException {
        boolean untouched = file.facts.size == held.fileSize && file.facts.modifiedMicros == held.modifiedMicros;
        if (!untouched && !(held.sending && file.renamedTo == null && couldBePartlyWritten(held, file))) {
            throw new UndeliverableException("the file has changed since");
        }
        spool.markSending(held);
        write(held, file.channel);
        return held.bytes.length;
    }

    static void write(HeldBytes held, FileChannel file) throws IOException {
        for (HeldBytes.Piece piece : held.pieces) {
            DeadSpool.write(file, piece.offset, ByteBuffer.wrap(held.bytes, piece.start, piece.size));
        }
        file.force(false);
    }

    /** Whatever the file has gained must be bytes of a piece, or the zeros of a gap that is still to be filled. */
    private static boolean couldBePartlyWritten(HeldBytes held, TargetFile file) throws IOException {
        long size = file.facts.size;
        boolean endsInAPiece = size == held.fileSize;
        for (HeldBytes.Piece piece : held.pieces) {
            endsInAPiece |= size > held.fileSize && size > piece.offset && size <= piece.offset + piece.size;
            long from = Math.max(piece.offset, held.fileSize);
            int length = (int) Math.max(0, Math.min(piece.offset + piece.size, size) - from);
            ByteBuffer there = DeadSpool.read(file.channel, from, length);
            for (int i = 0; i < there.limit(); i++) {
                if (there.get(i) != 0 && !isOneOfOurs(held, from + i, there.get(i))) {
                    return false;
                }
            }
        }
        return endsInAPiece;
    }

    private static boolean isOneOfOurs(HeldBytes held, long offset, byte value) {
        for (HeldBytes.Piece piece : held.pieces) {
            long index = offset - piece.offset;
            if (index >= 0 && index < piece.size && held.bytes[piece.start + (int) index] == value) {
                return true;
            }
        }
        return false;
    }
}
