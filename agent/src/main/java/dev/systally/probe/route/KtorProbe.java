package dev.systally.probe.route;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.async.TaskMap;
import dev.systally.probe.http.AbandonedRequests;
import dev.systally.probe.http.ServedRequest;
import dev.systally.runtime.hook.Advice;
import dev.systally.weave.Point;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Ktor 2 and 3: the path of the route that was resolved. */
public final class KtorProbe extends Probe {
    private static final String ROUTING = "io/ktor/server/routing/";
    private static final MethodCaller PARENT = Members.method("getParent");
    private static final MethodCaller SELECTOR = Members.method("getSelector");

    private final TaskMap<String> templates = new TaskMap<>();

    @Override
    protected void setUp(Options options) {
        AbandonedRequests.routedElsewhere = true;
        tap(
                new Name(),
                Point.method(ROUTING + "RoutingRoot", "executeResult", 1),
                Point.method(ROUTING + "Routing", "executeResult", 1));
    }

    /** A route is a chain of selectors. Those for a method, a header or a login are no part of its path. */
    private static String template(@Nullable Object route) throws ReflectiveOperationException {
        if (route == null) {
            return "";
        }
        String before = template(PARENT.of(route));
        Object selector = Objects.requireNonNull(SELECTOR.of(route));
        String kind = selector.getClass().getSimpleName();
        if (kind.equals("TrailingSlashRouteSelector")) {
            return before + "/";
        }
        boolean isPath = kind.startsWith("PathSegment") || kind.equals("RootRouteSelector");
        String segment = isPath ? selector.toString().replace("{...}", "**") : "";
        return segment.isEmpty() ? before : before + (before.endsWith("/") ? "" : "/") + segment;
    }

    private final class Name extends Advice {
        /** A suspending method is entered again at each resumption, with no arguments. */
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object route, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            ServedRequest request = ServedRequest.current();
            if (route != null && request != null && !request.isSettled()) {
                String template = templates.peek(route);
                if (template == null) {
                    template = template(route);
                    templates.put(route, template);
                }
                request.nameInMount(template);
            }
            return null;
        }
    }
}
