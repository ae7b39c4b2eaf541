package dev.systally.probe.client;

import dev.systally.config.Options;
import dev.systally.probe.Probe;
import dev.systally.probe.async.ErrandAdvice;
import dev.systally.probe.async.Errands;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.request.Errand;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/**
 * Clients built on Reactor, such as WebClient and R2DBC's. Their work begins at a subscription, when the line that asked
 * has long returned. So a traced request notes the line where a client makes its publisher.
 */
public final class ReactorProbe extends Probe {
    private static final String CORE = "reactor/core/publisher/";
    private static final String BORROWER = "reactor/pool/AbstractPool$Borrower";
    private static final String OBSERVER = "reactor/netty/http/client/HttpClientConnect$HttpIOHandlerObserver";

    /** The publishers that put work off until they are subscribed to. */
    private static final String[] LAZY = {
        CORE + "MonoDefer",
        CORE + "FluxDefer",
        CORE + "MonoDeferContextual",
        CORE + "FluxDeferContextual",
        CORE + "MonoUsingWhen",
        CORE + "FluxUsingWhen",
        CORE + "MonoFromPublisher",
        CORE + "FluxSource",
        "reactor/netty/http/client/HttpClientConnect$MonoHttpConnect"
    };

    private final Errands publishers = new Errands();
    private final Errands borrowers = new Errands();

    @Override
    protected void setUp(Options options) {
        Point[] made = new Point[LAZY.length];
        Point[] subscribed = new Point[LAZY.length];
        for (int i = 0; i < LAZY.length; i++) {
            made[i] = Point.method(LAZY[i], "<init>");
            subscribed[i] = Point.method(LAZY[i], "subscribe");
        }
        tapIfShipped(new Assemble(), made);
        tapIfShipped(new Subscribe(), subscribed);
        tapIfShipped(borrowers.made(), Point.method(BORROWER, "<init>"), Point.method(OBSERVER, "<init>"));
        tapIfShipped(borrowers.onlyStep("deliver"), Point.method(BORROWER, "deliver"));
        tapIfShipped(borrowers.onlyStep("fail"), Point.method(BORROWER, "fail"));
        tapIfShipped(new Connected(), Point.method(OBSERVER, "onStateChange", 0, 1));
    }

    private final class Assemble extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            return Errand.areRun ? PROCEED : null;
        }

        @Override
        public void exit(
                Object token, @Nullable Object publisher, @Nullable Object result, @Nullable Throwable thrown) {
            publishers.handOverLine(publisher);
        }
    }

    private final class Subscribe extends ErrandAdvice {
        @Override
        public @Nullable Object enter(
                @Nullable Object publisher, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            Request request =
                    publishers.noneWaits() ? null : ThreadState.current().request();
            Errand errand = request != null && request.isTraced() ? publishers.take(publisher) : null;
            return errand != null && errand.request == request ? takeUp(errand, "subscribe") : null;
        }
    }

    /** A new connection is ready after its handshake, which may have been another request's doing. */
    private final class Connected extends ErrandAdvice {
        @Override
        public @Nullable Object enter(
                @Nullable Object observer, @Nullable Object connection, @Nullable Object state, @Nullable Object c) {
            // An HTTP/2 connection is configured before its first stream is.
            boolean sends = connection != null
                    && connection.getClass().getName().endsWith("Operations")
                    && String.valueOf(state).endsWith("configured]");
            return sends ? takeUp(borrowers.take(observer), "onStateChange") : null;
        }
    }
}
