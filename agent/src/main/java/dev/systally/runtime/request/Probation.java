package dev.systally.runtime.request;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The ended requests whose tasks may yet prove to be an endless loop. A counter cannot be taken back, so their calls are
 * held until then, or until the counters are next read. There are few places, so that a service whose every request leaves
 * work behind pays for few of them. A request that finds none counts at once.
 */
public final class Probation {
    static final int HOLDING = 1;
    private static final int OVER = 2;

    private static final AtomicIntegerFieldUpdater<Request> STATE =
            AtomicIntegerFieldUpdater.newUpdater(Request.class, "probation");
    private static final AtomicReferenceArray<@Nullable Request> PLACES = new AtomicReferenceArray<>(32);

    private Probation() {}

    /** Whether the request's calls are to be held. The first to ask looks for a place. */
    static boolean holds(Request request) {
        if (request.probation == 0 && STATE.compareAndSet(request, 0, HOLDING) && !enter(request)) {
            clear(request);
        }
        return request.probation == HOLDING;
    }

    private static boolean enter(Request request) {
        for (int i = 0; i < PLACES.length(); i++) {
            if (PLACES.get(i) == null && PLACES.compareAndSet(i, null, request)) {
                return true;
            }
        }
        return false;
    }

    static void clear(Request request) {
        request.probation = OVER;
        request.releaseIfSettled();
    }

    /** Counts all that is held. */
    public static void sweep() {
        for (int i = 0; i < PLACES.length(); i++) {
            Request request = PLACES.getAndSet(i, null);
            if (request != null) {
                clear(request);
            }
        }
    }
}
