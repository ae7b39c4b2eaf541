package dev.systally.probe.route;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.runtime.Advice;
import dev.systally.runtime.Request;
import dev.systally.runtime.ThreadState;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/** Spring MVC 5 to 7: the pattern of the handler that was chosen, annotated or functional. */
public final class SpringMvcProbe extends Probe {
    private static final Object[] PATTERN = {"org.springframework.web.servlet.HandlerMapping.bestMatchingPattern"};
    private static final MethodCaller ATTRIBUTE = Members.method("getAttribute", String.class);
    private static final MethodCaller DISPATCH = Members.method("getDispatcherType");

    @Override
    protected void setUp(Options options) {
        tap(new Name(), Point.method("org/springframework/web/servlet/DispatcherServlet", "getHandler", 0));
    }

    private static final class Name extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object servletRequest, @Nullable Object b, @Nullable Object c) {
            return servletRequest;
        }

        @Override
        public void exit(
                Object servletRequest, @Nullable Object self, @Nullable Object handler, @Nullable Throwable thrown)
                throws ReflectiveOperationException {
            Request request = ThreadState.current().request;
            if (request == null || handler == null || request.isSettled()) {
                return;
            }
            // An error page is not what was asked for: every 404 would be named /error.
            Object pattern = ATTRIBUTE.of(servletRequest, PATTERN);
            Object dispatch = pattern == null ? null : DISPATCH.of(servletRequest);
            if (pattern != null
                    && !(dispatch instanceof Enum && ((Enum<?>) dispatch).name().equals("ERROR"))) {
                request.nameInMount(pattern.toString());
            }
        }
    }
}
