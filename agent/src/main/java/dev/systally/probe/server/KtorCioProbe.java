package dev.systally.probe.server;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.async.TaskMap;
import dev.systally.probe.http.ServedRequest;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.request.ThreadState;
import dev.systally.weave.Point;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Ktor's CIO engine. It reads and writes each connection in coroutines of its own, so a request has only its handler's calls. */
public final class KtorCioProbe extends Probe {
    private static final String CALL = "io/ktor/server/cio/CIOApplicationCall";
    private static final MethodCaller METHOD = Members.method("getMethod");
    private static final MethodCaller URI = Members.method("getUri");
    private static final MethodCaller VALUE = Members.method("getValue");
    private static final MethodCaller STATUS = Members.method("status");
    private static final FieldReader RESPONSE = Members.field("response");

    private final TaskMap<ServedRequest> open = new TaskMap<>();

    private boolean followsCoroutines;

    @Override
    protected void setUp(Options options) {
        followsCoroutines = !options.probesOff().contains("coroutines");
        tap(new Begin(), Point.method(CALL, "<init>", 1));
        tap(new End(), Point.method(CALL, "release$ktor_server_cio"));
    }

    /** The call is made in its own coroutine, whose probe takes the request off the thread again. */
    private final class Begin extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object head, @Nullable Object b, @Nullable Object c) {
            return followsCoroutines ? head : null;
        }

        @Override
        public void exit(Object head, @Nullable Object call, @Nullable Object result, @Nullable Throwable thrown)
                throws ReflectiveOperationException {
            ServedRequest request =
                    new ServedRequest(String.valueOf(VALUE.of(METHOD.of(head))), String.valueOf(URI.of(head)));
            open.put(Objects.requireNonNull(call), request);
            ThreadState.current().workFor(request);
        }
    }

    private final class End extends Advice {
        @Override
        public @Nullable Object enter(@Nullable Object call, @Nullable Object a, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            ServedRequest request = call == null ? null : open.take(call);
            if (request != null) {
                OpenRequests.end(request, VALUE.of(STATUS.of(RESPONSE.of(call))));
                ThreadState.current().workFor(null);
            }
            return null;
        }
    }
}
