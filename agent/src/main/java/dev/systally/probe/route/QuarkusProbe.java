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

/** Quarkus REST, which takes every path with one Vert.x route and matches {@code @Path} templates itself. */
public final class QuarkusProbe extends Probe {
    private static final String SERVER = "org/jboss/resteasy/reactive/server/";
    private static final Object[] LOCATORS = {"$RR$PreviousResource"};

    private static final MethodCaller TARGET = Members.method("getTarget");
    private static final MethodCaller PROPERTY = Members.method("getProperty", String.class);
    private static final MethodCaller DEPLOYMENT = Members.method("getDeployment");
    private static final MethodCaller PREFIX = Members.method("getPrefix");
    private static final MethodCaller HTTP_METHOD = Members.method("getHttpMethod");
    private static final MethodCaller RESOURCE_CLASS = Members.method("getResourceClass");
    private static final MethodCaller CLASS_PATH = Members.method("getClassPath");
    private static final MethodCaller PATH = Members.method("getPath");
    private static final FieldReader TEMPLATE = Members.field("template");
    private static final FieldReader LOCATOR = Members.field("locatorTarget");
    private static final FieldReader EARLIER = Members.field("prev");

    @Override
    protected void setUp(Options options) {
        String restart = "restart(L" + SERVER + "mapping/RuntimeResource;Z";
        tap(new Name(), Point.method(SERVER + "core/ResteasyReactiveRequestContext", restart));
    }

    /** Of the classes on the way to a method, only the first has its own path matched. */
    private static String template(String prefix, @Nullable Object resource, @Nullable Object locators)
            throws ReflectiveOperationException {
        String before = locators == null
                ? JaxRs.join(prefix, TEMPLATE.of(CLASS_PATH.of(resource)))
                : template(prefix, LOCATOR.of(locators), EARLIER.of(locators));
        return JaxRs.join(before, TEMPLATE.of(PATH.of(resource)));
    }

    private static final class Name extends Advice {
        @Override
        public void exit(Object token, @Nullable Object context, @Nullable Object result, @Nullable Throwable thrown)
                throws ReflectiveOperationException {
            ServedRequest request = ServedRequest.current();
            if (request == null || request.isSettled()) {
                return;
            }
            // A locator has no HTTP method, and the step that chooses by media type has no class.
            Object resource = TARGET.of(context);
            if (HTTP_METHOD.of(resource) != null && RESOURCE_CLASS.of(resource) != null) {
                String prefix = JaxRs.join("", PREFIX.of(DEPLOYMENT.of(context)));
                String template = template(prefix, resource, PROPERTY.of(context, LOCATORS));
                request.name(template.isEmpty() ? "/" : template);
            }
        }
    }
}
