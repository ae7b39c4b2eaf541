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

/**
 * Vert.x Web 4 and 5. A request passes through every route that matches it, so the first with a whole path names it. A
 * wildcard or a regular expression is often a filter, and is only fallen back on.
 */
public final class VertxWebProbe extends Probe {
    private static final FieldReader PATH = Members.field("path");
    private static final FieldReader EXACT = Members.field("exactPath");
    private static final FieldReader PATTERN = Members.field("pattern");
    private static final FieldReader OUTER = Members.fieldIfPresent("inner");
    private static final MethodCaller ROUTE = Members.method("currentRoute");
    private static final MethodCaller ROUTE_PATH = Members.method("getPath");

    @Override
    protected void setUp(Options options) {
        tap(new Name(), Point.method("io/vertx/ext/web/impl/RouteState", "handleContext", 0));
    }

    /** The templates that a sub-router is mounted under. The context's own mount point has their values filled in. */
    private static String mount(@Nullable Object context) throws ReflectiveOperationException {
        Object outer = OUTER.of(context);
        if (outer == null) {
            return "";
        }
        Object path = ROUTE_PATH.of(ROUTE.of(outer));
        String own = path == null ? "" : path.toString();
        return mount(outer).concat(own.endsWith("/") ? own.substring(0, own.length() - 1) : own);
    }

    private static final class Name extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object route, @Nullable Object context, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            ServedRequest request = ServedRequest.current();
            if (request == null || request.isSettled()) {
                return null;
            }
            Object path = PATH.of(route);
            Object pattern = PATTERN.of(route);
            if (path != null && Boolean.TRUE.equals(EXACT.of(route))) {
                request.name(mount(context).concat(path.toString()));
            } else if (path != null) {
                request.mapping(mount(context) + path + "*");
            } else if (pattern != null) {
                request.mapping(mount(context) + pattern);
            }
            return null;
        }
    }
}
