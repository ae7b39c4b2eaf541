package dev.systally.runtime.cure.write;

import dev.systally.runtime.cure.FileKernel;
import dev.systally.runtime.cure.FileStatus;
import dev.systally.runtime.cure.Reason;
import dev.systally.runtime.fd.OpenFlags;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.hook.CountingRule;
import dev.systally.runtime.hook.Effects;
import org.jspecify.annotations.Nullable;

/**
 * The barriers of calls by path. Only the kernel knows which file a path names, so a lookup is made first, and made again
 * in the rare case that it named a file with bytes held.
 */
final class Lookups {
    private static final long NOTHING_HELD = -1;

    private final FileBatches batches;
    private final FileKernel kernel;

    Lookups(FileBatches batches, FileKernel kernel) {
        this.batches = batches;
        this.kernel = kernel;
    }

    /** Returns whether it has answered the call. */
    boolean before(Call call) {
        CountingRule rule = call.method.rule;
        call.mark = batches.isEmpty() ? NOTHING_HELD : batches.flushes();
        if (call.mark == NOTHING_HELD || rule == CountingRule.STATUS) {
            return false;
        } else if (call.method.does(Effects.OPEN)) {
            beforeOpen(call);
        } else if (rule == CountingRule.LENGTH || rule == CountingRule.MODIFIED) {
            return answerForJavaIo(call);
        } else {
            batches.flushRegularFiles(call.method.does(Effects.COMMIT) ? Reason.SYNC : Reason.OBSERVE);
        }
        return false;
    }

    /** A descriptor that only reads finds its file when it is used. */
    private void beforeOpen(Call call) {
        if (call.opensWith(OpenFlags.CREAT | OpenFlags.TRUNC)) {
            // A new file may be the sign that the others are complete.
            batches.flushFiles(Reason.OBSERVE);
        }
        if (call.opensWith(OpenFlags.TRUNC) && batches.holdsRegularFiles()) {
            String path = call.path();
            if (path == null || !kernel.canSpell(path)) {
                batches.flushRegularFiles(Reason.OBSERVE);
            } else {
                flushIfHeld(kernel.peek(path));
            }
        }
    }

    /** Its natives do not say which file they found. The stat that stands in for one does, and comes to {@link #after}. */
    private boolean answerForJavaIo(Call call) {
        String path = call.path();
        if (path == null || !kernel.canSpell(path)) {
            batches.flushRegularFiles(Reason.OBSERVE);
            return false;
        }
        FileStatus file = kernel.lookUp(path);
        call.result = file == null
                ? 0
                : call.method.rule == CountingRule.LENGTH ? file.size() : Math.floorDiv(file.modifiedMicros(), 1000);
        return true;
    }

    /** A flush between the lookup and now may have been of this very file, and left no trace but in the count. */
    void after(Call call) {
        Object found = call.object;
        if (call.mark == NOTHING_HELD || call.result < 0 || found == null) {
            return;
        }
        FileStatus file = kernel.statusIn(found);
        if (file.isRegular() && (flushIfHeld(file) || batches.flushes() != call.mark)) {
            kernel.lookUpAgain(call.number, found);
        }
    }

    private boolean flushIfHeld(@Nullable FileStatus file) {
        for (int i = 0; file != null && i < batches.count(); i++) {
            FileBatch batch = batches.at(i);
            if (batch != null && batch.file.status.equals(file)) {
                batch.file.flush(Reason.OBSERVE);
                return true;
            }
        }
        return false;
    }
}
