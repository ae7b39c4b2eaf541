package dev.systally.probe.route;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.http.ServedRequest;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.label.RouteNames;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/** Spring MVC 5 to 7: the pattern of the handler that was chosen, annotated or functional. */
public final class SpringMvcProbe extends Probe {
    private static final Object[] PATTERN = {"org.springframework.web.servlet.HandlerMapping.bestMatchingPattern"};
    private static final Object[] PATH = {"org.springframework.web.servlet.HandlerMapping.pathWithinHandlerMapping"};
    private static final MethodCaller ATTRIBUTE = Members.method("getAttribute", String.class);
    private static final MethodCaller DISPATCH = Members.method("getDispatcherType");

    @Override
    protected void setUp(Options options) {
        tap(new Name(), Point.method("org/springframework/web/servlet/DispatcherServlet", "getHandler", 0));
    }

    private static boolean isTemplate(String pattern, Object servletRequest) throws ReflectiveOperationException {
        Object dispatch = DISPATCH.of(servletRequest);
        String type = dispatch instanceof Enum ? ((Enum<?>) dispatch).name() : "REQUEST";
        if (type.equals("REQUEST")) {
            return true;
        }
        // An error page is not what was asked for: every 404 would be named /error. A default handler that forwards has
        // left the client's own path as the pattern.
        return !type.equals("ERROR")
                && (!pattern.equals(ATTRIBUTE.of(servletRequest, PATH))
                        || RouteNames.guess(pattern).equals(pattern));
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
            ServedRequest request = ServedRequest.current();
            if (request == null || handler == null || request.isSettled()) {
                return;
            }
            Object pattern = ATTRIBUTE.of(servletRequest, PATTERN);
            if (pattern != null && isTemplate(pattern.toString(), servletRequest)) {
                request.nameInMount(pattern.toString());
            }
        }
    }
}
