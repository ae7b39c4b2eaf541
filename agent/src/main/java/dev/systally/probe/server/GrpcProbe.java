package dev.systally.probe.server;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.async.TaskMap;
import dev.systally.probe.http.ServedRequest;
import dev.systally.runtime.hook.Advice;
import dev.systally.weave.Point;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * gRPC for Java, above its transport. An RPC is one request, from its first interceptor until its listener is told that
 * it is over, and goes by its full method name. It has no connection, since many RPCs share each frame that is sent.
 */
public final class GrpcProbe extends Probe {
    private static final String TRANSPORT = "io/grpc/internal/ServerImpl$ServerTransportListenerImpl";
    private static final String LISTENER = "io/grpc/internal/ServerCallImpl$ServerStreamListenerImpl";

    private static final FieldReader CALL = Members.field("call");
    private static final FieldReader SERVER = Members.field("this$0");
    private static final FieldReader REGISTRY = Members.field("registry");
    private static final FieldReader FALLBACK = Members.field("fallbackRegistry");
    private static final FieldReader METHODS = Members.field("methods");
    private static final MethodCaller CODE = Members.method("getCode");

    private final TaskMap<ServedRequest> open = new TaskMap<>();

    @Override
    protected void setUp(Options options) {
        tap(new Start(), Point.method(TRANSPORT, "startWrappedCall", 0, 1));
        tap(
                new Listen(),
                Point.method(LISTENER, "messagesAvailable("),
                Point.method(LISTENER, "halfClosed("),
                Point.method(LISTENER, "onReady("));
        tap(new Close(), Point.method(LISTENER, "closed("));
        tapIfPresent(
                new Refuse(), Point.call(TRANSPORT + "$1MethodLookup", "runInternal", "close(Lio/grpc/Status;", 0));
    }

    private static void endCurrent() {
        ServedRequest request = ServedRequest.current();
        if (request != null) {
            request.end(0);
        }
    }

    /** A fallback registry of the application's own, such as a proxy's, may take any name that a client sends. */
    private static boolean isRegistered(@Nullable Object server, @Nullable Object name) throws IllegalAccessException {
        Object methods = METHODS.of(REGISTRY.of(server));
        Object fallback = FALLBACK.of(server);
        return (methods instanceof Map && ((Map<?, ?>) methods).containsKey(name))
                || (fallback != null && fallback.getClass().getName().endsWith(".util.MutableHandlerRegistry"));
    }

    private final class Start extends ServingAdvice {
        @Override
        protected @Nullable ServedRequest request(
                @Nullable Object self, @Nullable Object name, @Nullable Object parameters)
                throws IllegalAccessException {
            Object call = CALL.of(parameters);
            if (call == null) {
                return null;
            }
            ServedRequest request = new ServedRequest("", String.valueOf(name));
            if (isRegistered(SERVER.of(self), name)) {
                request.name(String.valueOf(name));
            } else {
                request.settle(0);
            }
            open.put(call, request);
            return request;
        }

        @Override
        public void exit(Object token, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown)
                throws ReflectiveOperationException {
            // No listener was made, so none will be told of the end.
            if (thrown != null) {
                endCurrent();
            }
            super.exit(token, self, result, thrown);
        }
    }

    private final class Listen extends ServingAdvice {
        @Override
        protected @Nullable ServedRequest request(@Nullable Object listener, @Nullable Object a, @Nullable Object b)
                throws IllegalAccessException {
            Object call = CALL.of(listener);
            return call == null ? null : open.peek(call);
        }
    }

    private final class Close extends ServingAdvice {
        @Override
        protected @Nullable ServedRequest request(@Nullable Object listener, @Nullable Object a, @Nullable Object b)
                throws IllegalAccessException {
            Object call = CALL.of(listener);
            return call == null ? null : open.take(call);
        }

        @Override
        public void exit(Object token, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown)
                throws ReflectiveOperationException {
            endCurrent();
            super.exit(token, self, result, thrown);
        }
    }

    /** A method that the server does not have is gRPC's 404. */
    private static final class Refuse extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object stream, @Nullable Object status, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            if ("UNIMPLEMENTED".equals(String.valueOf(CODE.of(status)))) {
                new ServedRequest("", "").end(404);
            }
            return null;
        }
    }
}
