package dev.systally.runtime.cure.write;

import dev.systally.runtime.cure.Answers;
import dev.systally.runtime.cure.Cursor;
import dev.systally.runtime.fd.OpenFlags;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.hook.CountingRule;
import dev.systally.runtime.hook.NativeMethod;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** Copies the bytes of a write into a batch, and those of a read out of one. The caller has the file's lock. */
final class BatchBytes {
    private BatchBytes() {}

    /**
     * Adds a write to a batch that has room for it, and says whether it did.
     *
     * @param largestAppend the limit for a batch that has no pieces
     */
    @ForceInline
    static boolean add(
            FileBatch batch,
            int largestAppend,
            NativeMethod method,
            @Nullable Object array,
            long at,
            long size,
            long position) {
        Pieces pieces = batch.pieces;
        if (pieces != null) {
            return place(batch, pieces, method, array, at, size, position);
        } else if (size > largestAppend || method.is(NativeMethod.POSITIONAL)) {
            return false;
        }
        copy(batch.slot, method, array, at, size);
        return true;
    }

    @ForceInline
    private static void copy(SpoolSlot slot, NativeMethod method, @Nullable Object array, long at, long size) {
        if (method.is(NativeMethod.TAKES_ARRAY) || method.rule == CountingRule.BYTES) {
            slot.add((byte[]) array, at, (int) size);
        } else {
            slot.add((byte) at);
        }
    }

    /** Adds a write at its place in the file, unless the batch cannot have it there. */
    private static boolean place(
            FileBatch batch,
            Pieces pieces,
            NativeMethod method,
            @Nullable Object array,
            long at,
            long size,
            long position) {
        boolean positional = method.is(NativeMethod.POSITIONAL);
        Cursor cursor = Cursor.of(batch.handle.descriptor);
        if (cursor == null || size > batch.largestWrite()) {
            return false;
        }
        long offset = positional ? position : cursor.position();
        if (!batch.admits(pieces, offset, size)) {
            return false;
        }
        if (!pieces.follows(offset)) {
            batch.slot.startPiece(pieces.count(), offset);
            pieces.startPiece(offset);
        }
        if (!positional && !cursor.move(offset, offset + size)) {
            return false;
        }
        try {
            copy(batch.slot, method, array, at, size);
        } catch (StackOverflowError e) {
            // There was room for this call a moment ago.
            if (!positional) {
                cursor.move(offset + size, offset);
            }
            throw e;
        }
        pieces.added((int) size);
        return true;
    }

    /** Answers a read by the batch's own handle if the batch has all its bytes, and says whether it did. */
    static boolean readBack(FileBatch batch, Call call) {
        Pieces pieces = batch.pieces;
        Cursor cursor = Cursor.of(batch.handle.descriptor);
        if (pieces == null || cursor == null || call.size <= 0 || !batch.handle.has(OpenFlags.RDWR)) {
            return false;
        }
        boolean positional = call.method.is(NativeMethod.POSITIONAL);
        long offset = positional ? call.flags : cursor.position();
        int index = offset < 0 ? Pieces.NOT_HELD : pieces.find(offset, call.size);
        if (index == Pieces.NOT_HELD) {
            return false;
        }
        call.result = Answers.give(call.method, call.object, call.at, batch.slot.data() + index, (int) call.size);
        batch.readsBack++;
        return positional || cursor.move(offset, offset + call.size);
    }
}
