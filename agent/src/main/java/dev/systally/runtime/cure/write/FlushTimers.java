package dev.systally.runtime.cure.write;

import dev.systally.runtime.cure.FileKernel;
import dev.systally.runtime.cure.FileStatus;
import java.io.IOException;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A pipe can block for ever, and a disk for long. Each has a timer with a thread of its own, so it holds up no other. */
final class FlushTimers {
    private static final int MOST = 16;

    private final FileBatches batches;
    private final WriteSettings settings;
    private final FileKernel kernel;
    private final ConcurrentHashMap<Object, FlushTimer> byDestination = new ConcurrentHashMap<>();

    FlushTimers(FileBatches batches, WriteSettings settings, FileKernel kernel) {
        this.batches = batches;
        this.settings = settings;
        this.kernel = kernel;
    }

    /** Null, with the target backed off, if none can be started. */
    @Nullable
    FlushTimer of(FileStatus file, WriteHandle handle, Payoff payoff) {
        Object key = file.isRegular() ? (Object) file.device : file;
        if (!byDestination.containsKey(key)) {
            start(key, file, handle.descriptor.number);
        }
        FlushTimer known = byDestination.get(key);
        if (known == null) {
            payoff.backOff("no thread could be started to flush it");
        }
        return known;
    }

    private synchronized void start(Object key, FileStatus file, int descriptor) {
        if (byDestination.containsKey(key) || byDestination.size() >= MOST || batches.isStopped()) {
            return;
        }
        Destination destination = null;
        try {
            destination = Destination.of(file, descriptor, kernel, settings.mostHeld());
            byDestination.put(key, FlushTimer.start(batches, destination, settings.delayNanos));
        } catch (IOException | OutOfMemoryError | SecurityException e) {
            // The process is at its limit of descriptors or of threads.
            if (destination != null) {
                destination.close();
            }
        }
    }

    void wakeAll() {
        for (FlushTimer timer : byDestination.values()) {
            timer.wake();
        }
    }

    /** For when batching has stopped and nothing is held. */
    synchronized void close() {
        for (FlushTimer timer : byDestination.values()) {
            timer.destination.close();
            timer.wake();
        }
        byDestination.clear();
    }
}
