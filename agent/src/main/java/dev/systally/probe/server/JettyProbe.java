package dev.systally.probe.server;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.http.ServedRequest;
import dev.systally.runtime.hook.Advice;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/**
 * Jetty 11 and 12. A request begins when its channel first runs the handlers, and ends when the channel has completed
 * it, just before the connection is read again. The channel is HttpChannel in 11, and HttpChannelState in 12.
 */
public final class JettyProbe extends Probe {
    private static final String SERVER = "org/eclipse/jetty/server/";
    private static final String CHANNEL_11 = SERVER + "HttpChannel";
    private static final String CHANNEL_12 = SERVER + "internal/HttpChannelState";
    private static final String INVOKER_12 = CHANNEL_12 + "$HandlerInvoker";

    /** Wrappers are few; the limit is against one that wraps itself. */
    private static final int MOST_WRAPPERS = 32;

    private static final FieldReader OUTER = Members.fieldIfPresent("this$0");
    private static final FieldReader CHANNEL = Members.fieldIfPresent("_httpChannel");
    private static final FieldReader REQUEST = Members.field("_request");
    private static final FieldReader RESPONSE = Members.field("_response");
    private static final FieldReader END_POINT_11 = Members.field("_endPoint");
    private static final FieldReader METADATA_12 = Members.fieldIfPresent("_connectionMetaData");
    private static final MethodCaller CONNECTION = Members.method("getConnection");
    private static final MethodCaller END_POINT = Members.method("getEndPoint");
    private static final MethodCaller TRANSPORT = Members.methodIfPresent("getTransport");
    private static final MethodCaller WRAPPED = Members.methodIfPresent("getWrapped");
    private static final MethodCaller METHOD = Members.method("getMethod");
    private static final MethodCaller URI = Members.method("getHttpURI");
    private static final MethodCaller PATH = Members.method("getPath");
    private static final MethodCaller STATUS = Members.method("getStatus");
    private static final MethodCaller SPEC = Members.method("getPathSpec");
    private static final MethodCaller DECLARATION = Members.method("getDeclaration");

    private final OpenRequests exchanges = new OpenRequests();

    @Override
    protected void setUp(Options options) {
        tap(new Handle(), Point.method(CHANNEL_11, "handle()"), Point.method(INVOKER_12, "run"));
        tap(
                new End(),
                Point.call(CHANNEL_11, "onCompleted", "onCompleted()", Point.CALLER),
                Point.call(CHANNEL_12, "completeStream", "succeeded()", Point.CALLER),
                Point.call(CHANNEL_12, "completeStream", "failed(", Point.CALLER),
                Point.call(INVOKER_12, "completeStream", "succeeded()", Point.CALLER),
                Point.call(INVOKER_12, "completeStream", "failed(", Point.CALLER));
        tapIfPresent(
                new Resume(),
                Point.method(CHANNEL_11, "onCompleted"),
                Point.method(CHANNEL_12, "completeStream"),
                Point.method(CHANNEL_12 + "$ChannelResponse", "succeeded"),
                Point.method(SERVER + "internal/HttpConnection$DemandContentCallback", "succeeded"));
        tapIfPresent(
                new RunInContext(),
                Point.method(SERVER + "handler/ContextHandler", "handle(L" + SERVER + "Request;Ljava/lang/Runnable", 0),
                Point.method(SERVER + "handler/ContextHandler$ScopedContext", "run(Ljava/lang/Runnable;L", 1));
        tapIfPresent(new Name(), Point.call(SERVER + "handler/PathMappingsHandler", "handle", "getMatched", 0));
    }

    private static @Nullable Object channelOf(@Nullable Object self) throws IllegalAccessException {
        return self != null && self.getClass().getName().endsWith("$HandlerInvoker") ? OUTER.of(self) : self;
    }

    private static @Nullable Object unwrap(@Nullable Object outermost, MethodCaller inner)
            throws ReflectiveOperationException {
        Object found = outermost;
        for (int i = 0; i < MOST_WRAPPERS; i++) {
            Object next = inner.of(found);
            if (next == null) {
                break;
            }
            found = next;
        }
        return found;
    }

    /** Jetty 11 comes here again for each asynchronous step. */
    private final class Handle extends ServingAdvice {
        @Override
        protected @Nullable ServedRequest request(@Nullable Object self, @Nullable Object a, @Nullable Object b)
                throws ReflectiveOperationException {
            Object channel = channelOf(self);
            Object exchange = REQUEST.of(channel);
            ServedRequest known = exchanges.find(exchange);
            Object method = known == null ? METHOD.of(exchange) : null;
            if (method == null || exchange == null || channel == null) {
                return known;
            }
            Object metadata = METADATA_12.of(channel);
            Object endPoint = metadata == null ? END_POINT_11.of(channel) : END_POINT.of(CONNECTION.of(metadata));
            String protocol = (metadata == null ? channel : metadata).getClass().getName();
            return exchanges.begin(
                    exchange,
                    method,
                    PATH.of(URI.of(exchange)),
                    OpenRequests.connection(unwrap(endPoint, TRANSPORT)),
                    protocol.contains(".jetty.http2.") || protocol.contains(".jetty.http3."));
        }
    }

    private final class End extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object callee, @Nullable Object caller, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            Object channel = channelOf(caller);
            Object exchange = REQUEST.of(channel);
            // Jetty 11 calls a method of the same name on the request first, and writes its request log in between.
            ServedRequest request = callee == exchange ? null : exchanges.take(exchange);
            if (request != null) {
                OpenRequests.end(request, STATUS.of(RESPONSE.of(channel)));
            }
            return null;
        }
    }

    /** Callbacks that any thread may run: more of the body has come, a write is done, or the whole request is. */
    private final class Resume extends ServingAdvice {
        @Override
        protected @Nullable ServedRequest request(@Nullable Object self, @Nullable Object a, @Nullable Object b)
                throws IllegalAccessException {
            Object channel = CHANNEL.of(OUTER.of(self));
            return exchanges.find(REQUEST.of(channel == null ? self : channel));
        }
    }

    /** AsyncContext.start, and in Jetty 12 every other asynchronous step of a servlet. */
    private final class RunInContext extends ServingAdvice {
        @Override
        protected @Nullable ServedRequest request(@Nullable Object self, @Nullable Object exchange, @Nullable Object b)
                throws ReflectiveOperationException {
            return exchanges.find(unwrap(exchange, WRAPPED));
        }
    }

    /** Jetty 12's own router. The default mapping says nothing, and a regular expression is no template. */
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
            String template = String.valueOf(DECLARATION.of(SPEC.of(match)));
            if (request != null && template.startsWith("/") && !template.equals("/")) {
                request.nameRest(template, (String) path);
            }
        }
    }
}
