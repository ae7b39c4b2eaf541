package dev.systally.runtime.batch.file;

import dev.systally.runtime.Descriptor;
import dev.systally.runtime.Descriptors;
import dev.systally.runtime.ThreadState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the handle of a descriptor, and the one sink of all the handles on a file. */
final class Sinks {
    private static final int MOST_LOSSES = 16;

    private final Batches batches;
    private final Eligibility eligibility;

    // This object's lock guards these two. No syscall is made under it.
    private final Map<FileStatus, Sink> byFile = new HashMap<>();
    private final List<String> losses = new ArrayList<>();

    Sinks(Batches batches, Eligibility eligibility) {
        this.batches = batches;
        this.eligibility = eligibility;
    }

    Handle handleOf(Descriptor descriptor) {
        Handle known = existing(descriptor);
        if (known != null) {
            return known;
        }
        synchronized (descriptor) {
            known = existing(descriptor);
            if (known == null) {
                known = Handle.alreadyOpen(this, descriptor);
                descriptor.batch = known;
            }
            return known;
        }
    }

    /** One that is left from before a change of options does not count. */
    @Nullable
    Handle existing(Descriptor descriptor) {
        Object state = descriptor.batch;
        return state instanceof Handle && ((Handle) state).sinks == this ? (Handle) state : null;
    }

    /** Costs one fstat the first time. Null if the descriptor is closed. */
    @Nullable
    Sink sinkOf(Handle handle, ThreadState thread) {
        Sink known = handle.sink;
        if (known != null) {
            return known;
        }
        // A close waits for this lock, so the number is still this handle's when it is asked about.
        synchronized (handle) {
            if (handle.sink == null && !handle.closed) {
                FileStatus file = FileStatus.of(handle.descriptor.number, thread);
                handle.sink = file == null ? null : join(file);
            }
            return handle.sink;
        }
    }

    private synchronized Sink join(FileStatus file) {
        Sink sink = byFile.get(file);
        if (sink == null) {
            sink = new Sink(file, batches, eligibility);
            byFile.put(file, sink);
        }
        sink.handles++;
        return sink;
    }

    /** Flushes the handle's file. Nothing is held for the handle after this, so its number is free to be reused. */
    void close(Handle handle) {
        Sink sink;
        synchronized (handle) {
            handle.closed = true;
            sink = handle.sink;
        }
        if (sink != null) {
            sink.flushForClose();
            leave(handle, sink);
        }
    }

    private synchronized void leave(Handle handle, Sink sink) {
        if (handle.sink != null) {
            handle.sink = null;
            if (--sink.handles == 0) {
                byFile.remove(sink.file);
            }
        }
    }

    /** The exception is not enough: PrintStream and most loggers swallow it, and there may be no later call. */
    synchronized void noteLoss(String sentence) {
        if (losses.size() < MOST_LOSSES) {
            losses.add(sentence);
        }
    }

    synchronized List<String> takeLosses() {
        List<String> sentences = new ArrayList<>(losses);
        losses.clear();
        return sentences;
    }

    /** Lets go of every handle, once nothing is held. */
    void forget() {
        for (Descriptor descriptor : Descriptors.all()) {
            if (existing(descriptor) != null) {
                descriptor.batch = null;
            }
        }
    }
}
