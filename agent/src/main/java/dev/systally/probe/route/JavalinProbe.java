package dev.systally.probe.route;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.http.ServedRequest;
import dev.systally.runtime.hook.Advice;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/** Javalin 6 and 7: the path of the endpoint that was chosen. */
public final class JavalinProbe extends Probe {
    /** Javalin 6 wraps it. */
    private static final FieldReader INSIDE = Members.fieldIfPresent("endpoint");

    private static final FieldReader TYPE = Members.field("method");
    private static final FieldReader PATH = Members.field("path");
    private static final MethodCaller IS_HTTP = Members.method("isHttpMethod");

    @Override
    protected void setUp(Options options) {
        tap(new Name(), Point.method("io/javalin/http/servlet/JavalinServletContext", "update(Lio/javalin/router/", 0));
    }

    private static final class Name extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object context, @Nullable Object chosen, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            ServedRequest request = ServedRequest.current();
            Object endpoint = INSIDE.of(chosen) == null ? chosen : INSIDE.of(chosen);
            // What runs before and after handlers is an endpoint too.
            if (request != null && !request.isSettled() && Boolean.TRUE.equals(IS_HTTP.of(TYPE.of(endpoint)))) {
                request.nameInMount(String.valueOf(PATH.of(endpoint)));
            }
            return null;
        }
    }
}
