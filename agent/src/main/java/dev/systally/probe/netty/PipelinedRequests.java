package dev.systally.probe.netty;

import dev.systally.probe.http.AbandonedRequests;
import dev.systally.probe.http.ServedRequest;
import dev.systally.runtime.fd.Descriptor;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * The requests of one connection, oldest first: more than one when the client pipelines. The socket's calls belong to the
 * oldest. Only the channel's event loop comes here, but for {@link #unanswered}.
 */
final class PipelinedRequests {
    static final int SWITCHING_PROTOCOLS = 101;

    /** For a handler that answers past the codec, so that no response is ever seen. */
    private static final int MOST_OPEN = 1024;

    private final @Nullable Descriptor descriptor;
    private final ArrayDeque<Exchange> open = new ArrayDeque<>(2);

    private volatile @Nullable ServedRequest unanswered;

    PipelinedRequests(@Nullable Descriptor descriptor) {
        this.descriptor = descriptor;
    }

    void begin(String method, String target) {
        open.add(new Exchange(new ServedRequest(method, target)));
        if (open.size() == 1) {
            open.getFirst().request.on(descriptor);
        } else if (open.size() > MOST_OPEN) {
            endOldest();
        }
        noteUnanswered();
    }

    /** The request whose head or body was decoded last, unless that has ended. */
    @Nullable
    ServedRequest reading() {
        Exchange newest = open.peekLast();
        return newest == null ? null : newest.request;
    }

    @Nullable
    ServedRequest unanswered() {
        return unanswered;
    }

    private void noteUnanswered() {
        Exchange exchange = firstUnanswered();
        unanswered = exchange == null ? null : exchange.request;
    }

    private @Nullable Exchange firstUnanswered() {
        for (Exchange exchange : open) {
            if (!exchange.answered) {
                return exchange;
            }
        }
        return null;
    }

    /** Notes a part of a response: its head, with a status above 0, its last part, or both. */
    void respond(int status, boolean last) {
        Exchange exchange = firstUnanswered();
        if (exchange == null) {
            return;
        }
        exchange.status = status > 0 ? status : exchange.status;
        // 100 Continue and its kin come before the real response.
        if (exchange.status >= 200 || exchange.status == SWITCHING_PROTOCOLS) {
            exchange.request.settle(exchange.status);
            exchange.answered = last || exchange.status == SWITCHING_PROTOCOLS;
            noteUnanswered();
        }
    }

    /** The request that asked for this goes on as the first stream, and ends with that. */
    void switchToHttp2() {
        open.clear();
        unanswered = null;
        if (descriptor != null) {
            descriptor.share();
        }
    }

    /** All that was encoded has reached the kernel. */
    void drained() {
        while (!open.isEmpty() && open.getFirst().answered) {
            endOldest();
        }
    }

    void close() {
        while (!open.isEmpty()) {
            if (open.getFirst().status == 0) {
                AbandonedRequests.add(open.removeFirst().request);
            } else {
                endOldest();
            }
        }
    }

    private void endOldest() {
        Exchange exchange = open.removeFirst();
        exchange.request.end(exchange.status);
        if (exchange.status == SWITCHING_PROTOCOLS && descriptor != null) {
            descriptor.share();
        } else if (!open.isEmpty()) {
            open.getFirst().request.on(descriptor);
        }
    }

    private static final class Exchange {
        final ServedRequest request;
        int status;
        boolean answered;

        Exchange(ServedRequest request) {
            this.request = request;
        }
    }
}
