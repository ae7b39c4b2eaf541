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

/** RESTEasy 3 to 7, which keeps no list of matched templates: each locator calls the next invoker, and adds its path. */
public final class ResteasyProbe extends Probe {
    private static final Object[] ENCODED = {false};
    private static final FieldReader METHOD = Members.field("method");
    private static final MethodCaller OWN_PATH = Members.method("getPath");
    private static final MethodCaller PATH_WITH_CLASS = Members.method("getFullpath");
    private static final MethodCaller URI = Members.method("getUri");
    private static final MethodCaller PATH = Members.method("getPath", boolean.class);

    /** The template of the locators that this thread is in. */
    private static final ThreadLocal<@Nullable String> LOCATED = new ThreadLocal<>();

    @Override
    protected void setUp(Options options) {
        tap(new Locate(), Point.method("org/jboss/resteasy/core/ResourceLocatorInvoker", "invokeOnTargetObject"));
        tap(new Name(), Point.method("org/jboss/resteasy/core/ResourceMethodInvoker", "invokeOnTarget", 0));
    }

    /** The path of a sub-resource's class does not count. */
    private static String template(@Nullable Object invoker) throws ReflectiveOperationException {
        String located = LOCATED.get();
        Object method = METHOD.of(invoker);
        return located == null ? JaxRs.join("", PATH_WITH_CLASS.of(method)) : JaxRs.join(located, OWN_PATH.of(method));
    }

    private static final class Locate extends Advice {
        @Override
        public Object enter(@Nullable Object invoker, @Nullable Object a, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            String outer = LOCATED.get();
            LOCATED.set(template(invoker));
            return outer == null ? PROCEED : outer;
        }

        @Override
        public void exit(Object outer, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown) {
            LOCATED.set(outer instanceof String ? (String) outer : null);
        }
    }

    private static final class Name extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object invoker, @Nullable Object exchange, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            ServedRequest request = ServedRequest.current();
            if (request != null && !request.isSettled()) {
                request.nameRest(template(invoker), String.valueOf(PATH.of(URI.of(exchange), ENCODED)));
            }
            return null;
        }
    }
}
