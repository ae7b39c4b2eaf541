package dev.systally.probe.route;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.http.ServedRequest;
import dev.systally.probe.netty.Channels;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.label.RouteNames;
import dev.systally.weave.Point;
import java.lang.reflect.InvocationTargetException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Spring WebFlux 5 to 7: the pattern of the handler that was chosen, annotated or functional. */
public final class WebFluxProbe extends Probe {
    private static final String DISPATCHER = "org/springframework/web/reactive/DispatcherHandler";
    private static final Object[] PATTERN = {"org.springframework.web.reactive.HandlerMapping.bestMatchingPattern"};

    private static final MethodCaller ATTRIBUTE = Members.method("getAttribute", String.class);
    private static final MethodCaller REQUEST = Members.method("getRequest");
    private static final MethodCaller PATH = Members.method("getPath");
    private static final MethodCaller CONTEXT_PATH = Members.method("contextPath");
    private static final MethodCaller VALUE = Members.method("value");
    private static final MethodCaller DECORATED = Members.methodIfPresent("getDelegate");
    private static final MethodCaller NATIVE = Members.methodIfPresent("getNativeRequest");
    private static final MethodCaller CHANNEL = Members.methodIfPresent("channel");
    private static final FieldReader HANDLERS = Members.field("handlerMap");

    /** The server's own base paths. Any other context path may be from a header, or be a tenant's name. */
    private final Map<String, Boolean> bases = new ConcurrentHashMap<>();

    @Override
    protected void setUp(Options options) {
        tap(new Name(), Point.method(DISPATCHER, "handleRequestWith", 0), Point.method(DISPATCHER, "invokeHandler", 0));
        tapIfPresent(
                new Base(),
                Point.method("org/springframework/http/server/reactive/ContextPathCompositeHandler", "handle"));
    }

    /** A filter may have resumed on a thread that knows of no request, or of another, so the channel is asked first. */
    private static @Nullable ServedRequest find(@Nullable Object springRequest) throws ReflectiveOperationException {
        Object decorated = DECORATED.of(springRequest);
        if (decorated != null) {
            return find(decorated);
        }
        Object channel;
        try {
            channel = CHANNEL.of(NATIVE.of(springRequest));
        } catch (InvocationTargetException noServer) {
            // A request that the application made up, as Spring's mock is, throws here.
            ServedRequest current = ServedRequest.current();
            return current != null && current.mocked ? current : null;
        }
        return channel == null ? ServedRequest.current() : Channels.unanswered(channel);
    }

    private final class Base extends Advice {
        @Override
        public @Nullable Object enter(@Nullable Object self, @Nullable Object a, @Nullable Object b, @Nullable Object c)
                throws IllegalAccessException {
            Object handlers = HANDLERS.of(self);
            if (handlers instanceof Map) {
                for (Object base : ((Map<?, ?>) handlers).keySet()) {
                    bases.putIfAbsent(String.valueOf(base), Boolean.TRUE);
                }
            }
            return null;
        }
    }

    private final class Name extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object exchange, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            Object pattern = ATTRIBUTE.of(exchange, PATTERN);
            Object springRequest = REQUEST.of(exchange);
            ServedRequest request = pattern == null ? null : find(springRequest);
            if (request != null && !request.isSettled()) {
                String context = String.valueOf(VALUE.of(CONTEXT_PATH.of(PATH.of(springRequest))));
                if (bases.containsKey(context)) {
                    request.mount(context, null);
                } else if (!context.isEmpty() && !request.isMounted()) {
                    request.mount(RouteNames.guess(context), null);
                }
                request.nameInMount(String.valueOf(pattern));
            }
            return null;
        }
    }
}
