package dev.systally.probe.route;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.http.ServedRequest;
import dev.systally.runtime.hook.Advice;
import dev.systally.weave.Point;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Jersey 2 to 4: the templates that were matched, once routing has found a resource method. */
public final class JerseyProbe extends Probe {
    private static final Object[] ENCODED = {false};
    private static final MethodCaller MATCHED = Members.method("getMatchedTemplates");
    private static final MethodCaller TEMPLATE = Members.method("getTemplate");
    private static final MethodCaller PATH = Members.method("getPath", boolean.class);

    @Override
    protected void setUp(Options options) {
        tap(new Name(), Point.method("org/glassfish/jersey/server/internal/routing/UriRoutingContext", "setEndpoint"));
    }

    private static final class Name extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object routing, @Nullable Object a, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            ServedRequest request = ServedRequest.current();
            Object matched = request == null || request.isSettled() ? null : MATCHED.of(routing);
            if (request != null && matched != null) {
                List<?> innermostFirst = (List<?>) matched;
                String template = "";
                for (int i = innermostFirst.size() - 1; i >= 0; i--) {
                    template = JaxRs.join(template, TEMPLATE.of(innermostFirst.get(i)));
                }
                request.nameRest(template, String.valueOf(PATH.of(routing, ENCODED)));
            }
            return null;
        }
    }
}
