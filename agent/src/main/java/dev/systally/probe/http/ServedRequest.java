package dev.systally.probe.http;

import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.RouteNames;
import dev.systally.runtime.label.Routes;
import dev.systally.runtime.label.Templates;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import org.jspecify.annotations.Nullable;

/** A request that a server has taken. Its route comes from its framework's template, or else from its path and status. */
public final class ServedRequest extends Request {
    public static final int SWITCHING_PROTOCOLS = 101;

    private final String method;
    private final String target;
    private volatile @Nullable String mapping;
    private @Nullable String mount;
    private int shape;

    /** When it came among the {@link AbandonedRequests}; else 0. */
    volatile long abandoned;

    /**
     * Begins a request.
     *
     * @param method the HTTP method; empty where there is none
     * @param target the path as it was sent, with or without its query
     */
    public ServedRequest(String method, String target) {
        this.method = method;
        this.target = target;
    }

    /** The one that this thread is working for, if it is a server's. */
    public static @Nullable ServedRequest current() {
        Request request = ThreadState.current().request();
        return request instanceof ServedRequest ? (ServedRequest) request : null;
    }

    /** Takes the reads that waited on the connection, and all calls on it until the end. Null is ignored. */
    public ServedRequest on(@Nullable Descriptor accepted) {
        if (accepted != null) {
            take(accepted);
        }
        return this;
    }

    /** Gives the framework's template. The first one stands; one that ends in a wildcard is only a {@link #mapping}. */
    public void name(String template) {
        if (endsInWildcard(template)) {
            mapping = template;
        } else if (!isSettled()) {
            settle(Routes.of(method, template));
        }
        if (abandoned != 0) {
            end(0);
        }
    }

    private static boolean endsInWildcard(String template) {
        int last = template.length() - 1;
        return last > 0 && template.charAt(last) == '*' && (template.endsWith("/*") || template.endsWith("/**"));
    }

    /** Gives a name to fall back on, such as a servlet's mapping. The last one stands. */
    public void mapping(String pattern) {
        mapping = pattern;
    }

    /**
     * Says where the application that took the request is mounted.
     *
     * @param base what comes before the application's own templates: a context path, and a servlet's path. It must
     *     not be a client's text.
     * @param pattern the {@link #mapping}, unless the servlet takes every path
     */
    public void mount(String base, @Nullable String pattern) {
        mount = base;
        if (pattern != null) {
            mapping = pattern;
        }
    }

    public boolean isMounted() {
        return mount != null;
    }

    /** Gives a template that starts where the {@link #mount} ends. */
    public void nameInMount(String template) {
        String base = mount;
        String path = rooted(template);
        name(base == null || base.isEmpty() ? path : base.concat(path));
    }

    /** Gives a template for the end of the path, where a router was handed only that {@code rest}. */
    public void nameRest(String template, String rest) {
        if (mount == null) {
            name(RouteNames.before(rest, target).concat(rooted(template)));
        } else {
            nameInMount(template);
        }
    }

    private static String rooted(String template) {
        return !template.isEmpty() && template.charAt(0) == '/' ? template : "/".concat(template);
    }

    /** Settles the route from what is known, as when the status has been sent and no template can come. */
    public void settle(int status) {
        if (!isSettled()) {
            // Spring Boot offers every unknown path to its static resources, so that pattern says nothing of a 404.
            String known = mapping;
            String base = mount;
            boolean anyPath =
                    status == 404 && base != null && base.concat("/**").equals(known);
            if (base != null) {
                RouteNames.learnPrefix(base);
            }
            settle(Routes.ofPath(method, target, anyPath ? null : known, status));
        }
    }

    @Override
    protected void settleUnnamed() {
        settle(0);
    }

    /** Ends the request, after its last write. The status is 0 where there is none. */
    public void end(int status) {
        try {
            settle(status);
        } finally {
            // A server may go on to serve a WebSocket from inside its upgrade, so an upgrade has no afterlife.
            end(status != SWITCHING_PROTOCOLS);
        }
    }

    /** Ends what proved to be no request of its own, such as an upgrade to HTTP/2, whose first stream repeats it. */
    public void drop() {
        settle(Route.BACKGROUND);
        end();
    }

    @Override
    public int shape() {
        if (shape == 0) {
            shape = (Templates.shape(target) + method.hashCode()) * 0x85EBCA6B | 1;
        }
        return shape;
    }
}
