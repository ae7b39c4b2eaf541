package dev.systally.probe.route;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.http.ServedRequest;
import dev.systally.runtime.hook.Advice;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/** Micronaut 4: the template of the route that was matched, before any filter runs. */
public final class MicronautProbe extends Probe {
    private static final MethodCaller ROUTE = Members.method("getRouteInfo");
    private static final MethodCaller TEMPLATE = Members.method("getUriMatchTemplate");

    @Override
    protected void setUp(Options options) {
        String matched = "setRouteAttributes(Lio/micronaut/http/HttpRequest;Lio/micronaut/web/router/UriRouteMatch;";
        tap(new Name(), Point.method("io/micronaut/http/server/RouteExecutor", matched, 1));
    }

    private static final class Name extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object match, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            ServedRequest request = ServedRequest.current();
            if (request != null && !request.isSettled()) {
                String template = String.valueOf(TEMPLATE.of(ROUTE.of(match)));
                int query = template.indexOf("{?");
                request.name(query < 0 ? template : template.substring(0, query));
            }
            return null;
        }
    }
}
