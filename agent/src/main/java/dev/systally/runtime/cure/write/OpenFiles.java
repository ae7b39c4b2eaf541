package dev.systally.runtime.cure.write;

import dev.systally.runtime.cure.FileStatus;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the handle of a descriptor, and the one {@link OpenFile} of all the handles on a file. */
final class OpenFiles {
    private static final int MOST_NEWS = 16;

    private final int slot;
    private final FileBatches batches;
    private final Eligibility eligibility;

    // This object's lock guards these two. No syscall is made under it.
    private final Map<FileStatus, OpenFile> byStatus = new HashMap<>();
    private final List<String> news = new ArrayList<>();

    OpenFiles(int slot, FileBatches batches, Eligibility eligibility) {
        this.slot = slot;
        this.batches = batches;
        this.eligibility = eligibility;
    }

    WriteHandle handleOf(Descriptor descriptor) {
        WriteHandle known = existing(descriptor);
        if (known != null) {
            return known;
        }
        synchronized (descriptor) {
            known = existing(descriptor);
            if (known == null) {
                known = WriteHandle.alreadyOpen(this, descriptor);
                descriptor.replaceCureState(slot, descriptor.cureState(slot), known);
            }
            return known;
        }
    }

    /** One that is left from before a change of options does not count. */
    @Nullable
    WriteHandle existing(Descriptor descriptor) {
        Object state = descriptor.cureState(slot);
        return state instanceof WriteHandle && ((WriteHandle) state).files == this ? (WriteHandle) state : null;
    }

    /** Costs one fstat the first time. Null if the descriptor is closed. */
    @Nullable
    OpenFile fileOf(WriteHandle handle) {
        OpenFile known = handle.open;
        if (known != null) {
            return known;
        }
        // A close waits for this lock, so the number is still this handle's when it is asked about.
        synchronized (handle) {
            if (handle.open == null && !handle.closed) {
                // What another cure has learnt of it may be out of date.
                handle.unused &= handle.descriptor.status == null;
                FileStatus status = eligibility.kernel.identify(handle.descriptor);
                handle.open = status == null ? null : join(status);
            }
            return handle.open;
        }
    }

    private synchronized OpenFile join(FileStatus status) {
        OpenFile file = byStatus.get(status);
        if (file == null) {
            file = new OpenFile(status, batches, eligibility);
            byStatus.put(status, file);
        }
        file.handles++;
        return file;
    }

    /** Flushes the handle's file. Nothing is held for the handle after this, so its number is free to be reused. */
    void close(WriteHandle handle) {
        OpenFile file;
        synchronized (handle) {
            handle.closed = true;
            file = handle.open;
        }
        if (file != null) {
            file.flushForClose(handle);
            leave(handle, file);
        }
    }

    private synchronized void leave(WriteHandle handle, OpenFile file) {
        if (handle.open != null) {
            handle.open = null;
            if (--file.handles == 0) {
                byStatus.remove(file.status);
            }
        }
    }

    /** An exception is not enough: PrintStream and most loggers swallow it, and there may be no later call. */
    synchronized void say(String sentence) {
        if (news.size() < MOST_NEWS) {
            news.add(sentence);
        }
    }

    void sayGivenUp(FileBatch batch, IOException cause) {
        say(batch.unsent() + " bytes for " + batch.label() + " could not be written: " + cause.getMessage() + ". They "
                + fate() + ".");
    }

    void sayLeft(FileBatch batch) {
        say(batch.label() + " is not taking writes. If the JVM exits first, " + batch.unsent() + " bytes for it "
                + fate() + ".");
    }

    private String fate() {
        return eligibility.settings.spooled ? "stay in the spool for the recover command" : "are lost";
    }

    synchronized List<String> takeNews() {
        List<String> sentences = new ArrayList<>(news);
        news.clear();
        return sentences;
    }

    /** Lets go of every handle, once nothing is held. */
    void forget() {
        for (Descriptor descriptor : Descriptors.all()) {
            descriptor.replaceCureState(slot, existing(descriptor), null);
        }
    }
}
