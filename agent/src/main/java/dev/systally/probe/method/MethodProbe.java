package dev.systally.probe.method;

import dev.systally.config.Options;
import dev.systally.probe.MethodName;
import dev.systally.probe.Probe;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.label.Routes;
import dev.systally.runtime.request.NestedRequest;
import dev.systally.runtime.request.Request;
import dev.systally.weave.Point;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One method of {@code request.methods}. Each is a probe of its own, named as the option has it, and fails alone. */
public final class MethodProbe extends Probe {
    /** {@code Consumer#handle}, or the whole name if another class of that name is listed. */
    private static String route(String method, List<String> all) {
        String route = shortName(method);
        for (String other : all) {
            if (shortName(other).equals(route) && !MethodName.classOf(other).equals(MethodName.classOf(method))) {
                return method;
            }
        }
        return route;
    }

    private static String shortName(String method) {
        String className = MethodName.classOf(method);
        return className.substring(className.lastIndexOf('/') + 1) + method.substring(method.indexOf('#'));
    }

    /** The agent itself runs on these classes, so advice in one could call itself without end. */
    private boolean isInJdk() {
        return name().startsWith("java.") || name().startsWith("jdk.") || name().startsWith("sun.");
    }

    private String methodName() {
        return name().substring(name().indexOf('#') + 1);
    }

    @Override
    protected void setUp(Options options) {
        Advice call = new Call(route(name(), options.requestMethods()));
        // No method has an empty name.
        tap(call, Point.method(MethodName.classOf(name()), isInJdk() ? "" : methodName()));
    }

    @Override
    protected String whyMissing(Point point) {
        return isInJdk()
                ? "request.methods cannot name a class of the JDK. Name the application's class that it calls"
                : "its class has no method " + methodName() + " with a body. In request.methods, check the"
                        + " spelling, and name the class that holds the code, not an interface or a subclass";
    }

    /** A call inside another request is a request of its own, and the outer one goes on after it. */
    private static final class Call extends Advice {
        private final String route;

        Call(String route) {
            this.route = route;
        }

        @Override
        public Object enter(@Nullable Object self, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            return new NestedRequest(new Request(Routes.of("", route)));
        }

        @Override
        public void exit(Object nested, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown) {
            ((NestedRequest) nested).end();
        }
    }
}
