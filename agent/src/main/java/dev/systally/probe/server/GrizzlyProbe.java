package dev.systally.probe.server;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.http.ServedRequest;
import dev.systally.runtime.hook.Advice;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/** Grizzly's HTTP server, on which Jersey runs by itself. A request goes from the selector to a worker, and may be suspended. */
public final class GrizzlyProbe extends Probe {
    private static final String SERVER = "org/glassfish/grizzly/http/server/";
    private static final String WRITER = "org/glassfish/grizzly/nio/AbstractNIOAsyncQueueWriter";
    private static final String SERVICE = "service(L" + SERVER + "Request;";

    private static final MethodCaller METHOD = Members.method("getMethod");
    private static final MethodCaller PATH = Members.method("getRequestURI");
    private static final MethodCaller PROTOCOL = Members.method("getProtocol");
    private static final MethodCaller CONTEXT_PATH = Members.method("getContextPath");
    private static final MethodCaller CONTEXT = Members.method("getContext");
    private static final MethodCaller CONNECTION = Members.method("getConnection");
    private static final MethodCaller CHANNEL = Members.methodIfPresent("getChannel");
    private static final MethodCaller STATUS = Members.method("getStatus");
    private static final MethodCaller QUEUE = Members.method("getAsyncWriteQueue");
    private static final MethodCaller IS_EMPTY = Members.method("isEmpty");
    private static final MethodCaller IS_OPEN = Members.method("isOpen");

    private final OpenRequests exchanges = new OpenRequests();

    @Override
    protected void setUp(Options options) {
        tapIfShipped(
                new Begin(),
                Point.method(SERVER + "HttpHandler", "doHandle", 0),
                Point.method(SERVER + "HttpHandlerChain", "doHandle", 0));
        tapIfShipped(
                new Serve(),
                Point.call(SERVER + "HttpHandler", "runService", SERVICE, 0),
                Point.call(SERVER + "HttpHandler$1", "run", SERVICE, 0));
        tapIfShipped(new End(), Point.method(SERVER + "HttpServerFilter", "afterService", 1, 2, 3));
        tapIfShipped(new Drain(), Point.method(WRITER, "processAsync", 0));
        tapIfShipped(new Close(), Point.method(WRITER, "onClose", 0));
    }

    /** A chain passes a request on to the handler that it has chosen. */
    private final class Begin extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object exchange, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            if (exchange != null && exchanges.find(exchange) == null) {
                exchanges.begin(
                        exchange,
                        METHOD.of(exchange),
                        PATH.of(exchange),
                        OpenRequests.connection(CHANNEL.of(CONNECTION.of(CONTEXT.of(exchange)))),
                        String.valueOf(PROTOCOL.of(exchange)).startsWith("HTTP_2"));
            }
            return null;
        }
    }

    private final class Serve extends ServingAdvice {
        @Override
        protected @Nullable ServedRequest request(@Nullable Object self, @Nullable Object exchange, @Nullable Object b)
                throws ReflectiveOperationException {
            ServedRequest request = exchanges.find(exchange);
            Object mount = CONTEXT_PATH.of(exchange);
            // GlassFish's one handler is at the root, and leaves the mount to its servlet container.
            if (request != null && mount != null && !mount.equals("")) {
                request.mount((String) mount, null);
            }
            return request;
        }
    }

    /** The method sends the rest of the response, and then wipes it. What the socket does not take waits in a queue. */
    private final class End extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self,
                @Nullable Object connection,
                @Nullable Object exchange,
                @Nullable Object response)
                throws ReflectiveOperationException {
            ServedRequest request = exchanges.find(exchange);
            Object status = STATUS.of(response);
            if (request == null || status == null) {
                return null;
            }
            request.settle((Integer) status);
            exchanges.move(exchange, connection);
            return connection;
        }

        @Override
        public void exit(Object connection, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown)
                throws ReflectiveOperationException {
            endIfSent(connection);
        }
    }

    private final class Drain extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object writer, @Nullable Object context, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            return CONNECTION.of(context);
        }

        @Override
        public void exit(
                Object connection, @Nullable Object writer, @Nullable Object result, @Nullable Throwable thrown)
                throws ReflectiveOperationException {
            endIfSent(connection);
        }
    }

    private final class Close extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object writer, @Nullable Object connection, @Nullable Object b, @Nullable Object c) {
            endAll(connection);
            return null;
        }
    }

    private void endIfSent(Object connection) throws ReflectiveOperationException {
        if (exchanges.find(connection) != null
                && (Boolean.TRUE.equals(IS_EMPTY.of(QUEUE.of(connection)))
                        || Boolean.FALSE.equals(IS_OPEN.of(connection)))) {
            endAll(connection);
        }
    }

    private void endAll(@Nullable Object connection) {
        for (ServedRequest request; (request = exchanges.take(connection)) != null; ) {
            request.end(0);
        }
    }
}
