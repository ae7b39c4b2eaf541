package dev.systally.collector.model;

import org.jspecify.annotations.Nullable;

/** An HTTP method, empty where there is none, and a template such as {@code /orders/{id}}. */
public final class RouteId {
    /** Calls that serve no request, or many. */
    public static final RouteId BACKGROUND = new RouteId("", "(background)");
    /** The agent's own calls. */
    public static final RouteId AGENT = new RouteId("", "(agent)");
    /** The calls of the JVM's own threads, such as its collector's, which only {@code count=all} sees. */
    public static final RouteId JVM = new RouteId("", "(jvm)");
    /** Routes past a cap. */
    public static final RouteId OTHER = new RouteId("", "(other)");

    private final String method;
    private final String template;

    public RouteId(String method, String template) {
        this.method = method;
        this.template = template;
    }

    public String method() {
        return method;
    }

    public String template() {
        return template;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RouteId
                && method.equals(((RouteId) other).method)
                && template.equals(((RouteId) other).template);
    }

    @Override
    public int hashCode() {
        return 31 * method.hashCode() + template.hashCode();
    }

    /** As people write it: {@code GET /orders/{id}} or {@code (background)}. */
    @Override
    public String toString() {
        return method.isEmpty() ? template : method + " " + template;
    }
}
