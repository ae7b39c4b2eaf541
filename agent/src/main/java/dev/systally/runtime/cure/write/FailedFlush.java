package dev.systally.runtime.cure.write;

import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.request.ThreadState;
import java.io.IOException;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Writes that returned, and that their file then refused. Calls on the file throw for as long as it refuses. A reply
 * could acknowledge them too, from any thread, and failing every reply would take the whole service down. So the
 * writer's next one fails, and one on each connection that was open at the time, until the writers are known to know.
 */
final class FailedFlush {
    /** No reply is taken to acknowledge a write that is older than this, once its file has been given up. */
    private static final long LONGEST_DOUBT_NANOS = 60_000_000_000L;

    final IOException cause;

    private final String label;
    private final ThreadState writer;
    private final boolean hadOtherWriters;
    private final long when = System.nanoTime();
    private final Map<Object, Boolean> suspects = new WeakHashMap<>();
    private final Map<ThreadState, Boolean> told = new WeakHashMap<>();

    FailedFlush(IOException cause, FileBatch batch) {
        this.cause = cause;
        this.label = batch.label();
        this.writer = batch.writer;
        this.hadOtherWriters = batch.hasOtherWriters;
        if (!batch.handle.isLog()) {
            suspects.put(writer, true);
            for (Descriptor open : Descriptors.all()) {
                if (open.stream || Barriers.leadsToPeer(open) || open.number == 1 || open.number == 2) {
                    suspects.put(open, true);
                }
            }
        }
    }

    /** The exception for a call on the file itself, as the kernel would have given it to the write. */
    synchronized IOException tell(ThreadState thread) {
        told.put(thread, true);
        suspects.remove(thread);
        if (thread == writer && !hadOtherWriters) {
            suspects.clear();
        }
        return new IOException(cause.getMessage(), cause);
    }

    /** Runs before a call that could tell another process that the writes are done. */
    synchronized void throwIfItCouldAcknowledge(Call call) throws IOException {
        boolean suspected = suspects.containsKey(call.thread) || suspects.containsKey(call.descriptor);
        if (suspected && !told.containsKey(call.thread)) {
            suspects.remove(call.descriptor);
            throw new IOException("An earlier write to " + label + " failed", tell(call.thread));
        }
    }

    synchronized boolean mayStillBeAcknowledged() {
        return !suspects.isEmpty() && System.nanoTime() - when < LONGEST_DOUBT_NANOS;
    }
}
