package dev.systally.probe.http;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Requests whose connection closed while they waited for the thread that would route them. Each ends when it gets its
 * template, or else a second later.
 */
public final class AbandonedRequests {
    private static final long WAIT_NANOS = 1_000_000_000L;
    private static final AtomicReferenceArray<@Nullable ServedRequest> WAITING = new AtomicReferenceArray<>(256);
    private static final AtomicInteger NEXT = new AtomicInteger();

    /** Set by a framework that routes off the connection's thread. */
    public static volatile boolean routedElsewhere;

    private AbandonedRequests() {}

    /** Ends a request that was never answered, now or when it has its route. */
    public static void add(ServedRequest request) {
        if (routedElsewhere) {
            request.abandoned = System.nanoTime() | 1;
            ServedRequest oldest = WAITING.getAndSet(NEXT.getAndIncrement() & (WAITING.length() - 1), request);
            if (oldest != null) {
                oldest.end(0);
            }
        }
        if (!routedElsewhere || request.isSettled()) {
            request.end(0);
        }
    }

    /** Ends those that have waited too long; at the end, all. */
    public static void sweep(boolean atEnd) {
        for (int i = 0; i < WAITING.length(); i++) {
            ServedRequest request = WAITING.get(i);
            if (request != null && (atEnd || System.nanoTime() - request.abandoned > WAIT_NANOS)) {
                WAITING.compareAndSet(i, request, null);
                request.end(0);
            }
        }
    }
}
