package dev.systally.probe.server;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.http.ServedRequest;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.hook.Advice;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/**
 * Undertow 2. A request begins when its exchange first meets the root handler, and ends when the exchange is handed
 * back to its connection. It is named by RoutingHandler or PathTemplateHandler.
 */
public final class UndertowProbe extends Probe {
    private static final String SERVER = "io/undertow/server/";
    private static final String EXCHANGE = SERVER + "HttpServerExchange";

    /** HTTP/2 over TLS has the longest way down to its socket. */
    private static final int MOST_LAYERS = 4;

    private static final FieldReader CONNECTION = Members.field("connection");
    private static final FieldReader METHOD = Members.field("requestMethod");
    private static final FieldReader URI = Members.field("requestURI");
    private static final FieldReader LAYER = Members.fieldIfPresent("socketChannel", "conduit", "delegate", "channel");
    private static final MethodCaller COMPLETE = Members.method("isComplete");
    private static final MethodCaller STATUS = Members.method("getStatusCode");
    private static final MethodCaller TEMPLATE = Members.method("getMatchedTemplate");

    private final OpenRequests exchanges = new OpenRequests();

    @Override
    protected void setUp(Options options) {
        tap(new Handle(), Point.method(SERVER + "Connectors", "executeRootHandler", 1));
        tap(
                new End(),
                Point.call(EXCHANGE, "*", "exchangeComplete", 0),
                Point.call(EXCHANGE + "$ExchangeCompleteNextListener", "*", "exchangeComplete", 0));
        tapIfPresent(
                new Resume(),
                Point.method(EXCHANGE, "invokeExchangeCompleteListeners"),
                Point.method("io/undertow/servlet/spec/ServletContextImpl", "invokeRunnable", 0));
        tapIfPresent(new Drop(), Point.method(SERVER + "protocol/http2/Http2UpgradeHandler", "handleHttp2Upgrade", 0));
        tapIfPresent(
                new Name(),
                Point.call(SERVER + "RoutingHandler", "*", "match(Ljava/lang/String;)", 0),
                Point.call(SERVER + "handlers/PathTemplateHandler", "handleRequest", "match(Ljava/lang/String;)", 0));
    }

    private static @Nullable Descriptor socketOf(@Nullable Object connection) throws IllegalAccessException {
        Object layer = connection;
        for (int i = 0; layer != null && i <= MOST_LAYERS; i++) {
            layer = LAYER.of(layer);
            Descriptor socket = OpenRequests.connection(layer);
            if (socket != null) {
                return socket;
            }
        }
        return null;
    }

    /** Undertow comes here again on each thread that it dispatches the exchange to, even after the end. */
    private final class Handle extends ServingAdvice {
        @Override
        protected @Nullable ServedRequest request(@Nullable Object self, @Nullable Object exchange, @Nullable Object b)
                throws ReflectiveOperationException {
            ServedRequest known = exchanges.find(exchange);
            Object connection = known == null ? CONNECTION.of(exchange) : null;
            if (exchange == null || connection == null || Boolean.TRUE.equals(COMPLETE.of(exchange))) {
                return known;
            }
            boolean shared = connection.getClass().getName().endsWith(".Http2ServerConnection");
            return exchanges.begin(exchange, METHOD.of(exchange), URI.of(exchange), socketOf(connection), shared);
        }
    }

    /** The access log, and AsyncContext.start. */
    private final class Resume extends ServingAdvice {
        @Override
        protected @Nullable ServedRequest request(
                @Nullable Object self, @Nullable Object exchange, @Nullable Object b) {
            return exchanges.find(exchange == null ? self : exchange);
        }
    }

    private final class End extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object exchange, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            ServedRequest request = exchanges.take(exchange);
            if (request != null) {
                OpenRequests.end(request, STATUS.of(exchange));
            }
            return null;
        }
    }

    /** The exchange stays known, so that it does not begin again. */
    private final class Drop extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object exchange, @Nullable Object b, @Nullable Object c) {
            ServedRequest request = exchanges.find(exchange);
            if (request != null) {
                request.drop();
            }
            return null;
        }
    }

    private static final class Name extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object path, @Nullable Object b, @Nullable Object c) {
            return path;
        }

        @Override
        public void exit(Object path, @Nullable Object self, @Nullable Object match, @Nullable Throwable thrown)
                throws ReflectiveOperationException {
            ServedRequest request = ServedRequest.current();
            Object template = TEMPLATE.of(match);
            if (request != null && template != null) {
                request.nameRest((String) template, (String) path);
            }
        }
    }
}
