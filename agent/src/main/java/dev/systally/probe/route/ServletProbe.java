package dev.systally.probe.route;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.http.ServedRequest;
import dev.systally.runtime.hook.Advice;
import dev.systally.weave.Point;
import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/** Tells a request its context path and its servlet's mapping, before any filter runs. */
public final class ServletProbe extends Probe {
    private static final MethodCaller CONTEXT_PATH = Members.method("getContextPath");
    private static final MethodCaller CONTEXT = Members.method("getServletContext");

    /** Servlet 3.1 has none. */
    private static final MethodCaller MAPPING = Members.methodIfPresent("getHttpServletMapping");

    private static final MethodCaller PATTERN = Members.method("getPattern");
    private static final MethodCaller MATCH = Members.method("getMappingMatch");

    // Jetty 9.4 has the mapping only in its handler.
    private static final MethodCaller JETTY_MAPPING = Members.methodIfPresent("getMappedServlet", String.class);
    private static final MethodCaller JETTY_SPEC = Members.methodIfPresent("getPathSpec");
    private static final MethodCaller JETTY_PATTERN = Members.method("getDeclaration");

    // Tomcat's request has in its fields what those methods work out.
    private static final FieldReader TOMCAT_MAPPING = Members.fieldIfPresent("mappingData");
    private static final FieldReader TOMCAT_MATCH = Members.fieldIfPresent("matchType");
    private static final FieldReader TOMCAT_CONTEXT = Members.fieldIfPresent("context");
    private static final FieldReader TOMCAT_PATH = Members.fieldIfPresent("path");
    private static final FieldReader TOMCAT_JSP_GROUP = Members.fieldIfPresent("jspWildCard");

    @Override
    protected void setUp(Options options) {
        tap(
                new Mount(),
                Point.method("org/apache/catalina/core/StandardWrapperValve", "invoke", 0),
                Point.method("org/eclipse/jetty/servlet/ServletHandler", "doHandle", 2, 0),
                Point.method("org/eclipse/jetty/ee8/servlet/ServletHandler", "doHandle", 2),
                Point.method("org/eclipse/jetty/ee9/servlet/ServletHandler", "doHandle", 2),
                Point.method("org/eclipse/jetty/ee10/servlet/ServletHandler$MappedServlet", "handle", 2),
                Point.method("org/eclipse/jetty/ee11/servlet/ServletHandler$MappedServlet", "handle", 2),
                Point.call(
                        "io/undertow/servlet/handlers/ServletInitialHandler",
                        "handleFirstRequest",
                        "requestInitialized",
                        0));
    }

    /** The container works the mapping out from the path, and one odd path must not stop the probe. */
    private static @Nullable Object patternOf(@Nullable Object servletRequest) throws ReflectiveOperationException {
        try {
            Object mapping = MAPPING.of(servletRequest);
            // Jetty 9.4 on Servlet 4's API gives that API's default, which has an empty pattern and no kind of match.
            Object pattern = PATTERN.of(mapping);
            return "".equals(pattern) && MATCH.of(mapping) == null ? null : pattern;
        } catch (InvocationTargetException e) {
            return null;
        }
    }

    /**
     * The context path if Tomcat chose the servlet at {@code /}, which is where frameworks usually are, or a group of JSP
     * pages, whose pattern it makes from the client's whole path. Else null.
     */
    private static @Nullable Object contextOfDefault(@Nullable Object servletRequest) throws IllegalAccessException {
        Object mapping = TOMCAT_MAPPING.of(servletRequest);
        Object match = TOMCAT_MATCH.of(mapping);
        boolean isDefault = match instanceof Enum && ((Enum<?>) match).name().equals("DEFAULT");
        return isDefault || Boolean.TRUE.equals(TOMCAT_JSP_GROUP.of(mapping))
                ? TOMCAT_PATH.of(TOMCAT_CONTEXT.of(mapping))
                : null;
    }

    private static void mount(ServedRequest request, String context, String pattern) {
        if (pattern.equals("/") || pattern.equals("/*")) {
            request.mount(context, null);
        } else if (pattern.endsWith("/*")) {
            request.mount(context.concat(pattern.substring(0, pattern.length() - 2)), context.concat(pattern));
        } else {
            request.mount(context, context + (pattern.startsWith("/") ? "" : "/") + pattern);
        }
    }

    private static final class Mount extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object servletRequest, @Nullable Object jettyPath, @Nullable Object c)
                throws ReflectiveOperationException {
            ServedRequest request = ServedRequest.current();
            if (request == null || request.isMounted()) {
                return null;
            }
            Object known = contextOfDefault(servletRequest);
            if (known instanceof String) {
                request.mount((String) known, null);
            } else {
                // The request's own context path is spelt as the client spelt it.
                Object context = CONTEXT_PATH.of(CONTEXT.of(servletRequest));
                Object pattern = patternOf(servletRequest);
                if (pattern == null && jettyPath != null) {
                    pattern = JETTY_PATTERN.of(JETTY_SPEC.of(JETTY_MAPPING.of(self, jettyPath)));
                }
                mount(request, context == null ? "" : (String) context, pattern == null ? "/" : (String) pattern);
            }
            return null;
        }
    }
}
