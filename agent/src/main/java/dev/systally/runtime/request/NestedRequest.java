package dev.systally.runtime.request;

import org.jspecify.annotations.Nullable;

/** A request that lasts for one call on one thread. The one that the thread worked for goes on after it. */
public final class NestedRequest {
    private final ThreadState thread = ThreadState.current();
    private final @Nullable Request outer = thread.request();
    private final Request request;

    /** Makes this thread work for the request. */
    public NestedRequest(Request request) {
        this.request = request;
        thread.workFor(request);
    }

    public void end() {
        try {
            request.end();
        } finally {
            thread.workFor(outer);
        }
    }
}
