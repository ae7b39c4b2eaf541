package dev.systally.probe.netty;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.async.TaskMap;
import dev.systally.probe.server.ServingAdvice;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/**
 * Reactor Netty's HTTP client, and so Spring's WebClient. An exchange is for the request that subscribed to it. The
 * thread that sends it says nothing of that: a pool hands out a connection from inside its last user's release.
 */
public final class ReactorClientProbe extends Probe {
    private static final String CLIENT = "reactor/netty/http/client/";

    private static final FieldReader HANDLER = Members.field("handler");
    private static final MethodCaller CHANNEL = Members.method("channel");

    /** By the handler that each subscription makes, until it has a connection. */
    private final TaskMap<Request> waiting = new TaskMap<>();

    /** By the operations object that each exchange makes. */
    private final TaskMap<Exchange> open = new TaskMap<>();

    @Override
    protected void setUp(Options options) {
        tap(new Subscribe(), Point.method(CLIENT + "HttpClientConnect$HttpClientHandler", "<init>"));
        tap(new Send(), Point.method(CLIENT + "HttpClientConnect$HttpIOHandlerObserver", "onStateChange", 0, 1));
        tap(new Receive(), Point.method(CLIENT + "HttpClientOperations", "onInboundNext"));
        tap(new Finish(), Point.method(CLIENT + "HttpClientOperations", "afterInboundComplete"));
    }

    private final class Subscribe extends Advice {
        @Override
        public void exit(Object token, @Nullable Object handler, @Nullable Object result, @Nullable Throwable thrown) {
            Request request = ThreadState.current().request();
            if (request != null && handler != null) {
                waiting.put(handler, request);
            }
        }
    }

    private final class Send extends ServingAdvice {
        @Override
        protected @Nullable Request request(
                @Nullable Object observer, @Nullable Object operations, @Nullable Object state)
                throws ReflectiveOperationException {
            Object handler = "[configured]".equals(String.valueOf(state)) ? HANDLER.of(observer) : null;
            if (handler == null || operations == null) {
                return null;
            }
            Request request = waiting.take(handler);
            Descriptor descriptor = Channels.descriptor(CHANNEL.of(operations));
            if (descriptor != null) {
                descriptor.lendTo(request);
            }
            if (request != null) {
                open.put(operations, new Exchange(request, descriptor));
            }
            return request;
        }
    }

    private final class Receive extends ServingAdvice {
        @Override
        protected @Nullable Request request(@Nullable Object operations, @Nullable Object a, @Nullable Object b) {
            Exchange exchange = operations == null ? null : open.peek(operations);
            return exchange == null ? null : exchange.request;
        }
    }

    /** Comes before the connection goes back to its pool. */
    private final class Finish extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object operations, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            Exchange exchange = operations == null ? null : open.take(operations);
            if (exchange != null && exchange.descriptor != null) {
                exchange.descriptor.lendTo(null);
            }
            return null;
        }
    }

    private static final class Exchange {
        final Request request;
        final @Nullable Descriptor descriptor;

        Exchange(Request request, @Nullable Descriptor descriptor) {
            this.request = request;
            this.descriptor = descriptor;
        }
    }
}
