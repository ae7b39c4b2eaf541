package dev.systally.runtime.cure.write;

import dev.systally.runtime.cure.FileStatus;
import java.io.IOException;

/** What becomes of the bytes that one file refuses: kept and tried again, or left to recovery. Guarded by its monitor. */
final class Refusals {
    private final FileStatus status;
    private final FileBatches batches;
    private long sizeAtFailure;

    Refusals(FileStatus status, FileBatches batches) {
        this.status = status;
        this.batches = batches;
    }

    /** For a batch's first failed flush. A pipe's reader has gone for good, so its bytes are given up at once. */
    void begin(FileBatch refused, IOException cause) {
        FailedFlush failure = new FailedFlush(cause, refused);
        refused.failure = failure;
        refused.payoff.failed(refused.writes, refused.slot.length(), cause);
        if (status.hasReader()) {
            refused.slot.markReaderGone();
            giveUp(refused, failure);
            // The kernel will tell the next write.
            refused.handle.untold = null;
            batches.endThoseKnownToHaveFailed();
        } else {
            sizeAtFailure = status.refresh(refused.handle.descriptor.number) ? status.size() : 0;
            refused.handle.files.say(refused.label() + " refused " + refused.unsent() + " held bytes: "
                    + cause.getMessage() + ". They are kept and tried again, and it is no longer batched.");
        }
    }

    /** A log goes on after it has been emptied. Any other file that has shrunk is being written anew. */
    boolean stillBelongs(FileBatch refused) {
        WriteHandle handle = refused.handle;
        return refused.hasDescriptor()
                && (handle.isLog() || (status.refresh(handle.descriptor.number) && status.size() >= sizeAtFailure));
    }

    /** For bytes that this process can no longer deliver. */
    void giveUp(FileBatch left, FailedFlush failure) {
        left.handle.untold = failure;
        batches.keep(left);
        left.file.dropBatch();
        left.payoff.counts.lost(left.unsent());
        left.handle.files.sayGivenUp(left, failure.cause);
    }
}
