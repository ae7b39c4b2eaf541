package dev.systally.runtime;

import dev.systally.runtime.count.Clients;
import dev.systally.runtime.count.Route;
import dev.systally.runtime.count.RouteNames;
import dev.systally.runtime.count.Routes;
import dev.systally.runtime.count.Templates;
import dev.systally.runtime.count.Waiting;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * One request. A call belongs to it when made on its connection, or by a thread whose {@link ThreadState#request} it is.
 * Until its route is settled it holds its calls; from then on, even just after its end, they go straight to the route.
 */
public final class Request extends Waiting {
    /** A request that is still unnamed after this long, or that holds this much, goes by its path. */
    private static final long LONGEST_WAIT_NANOS = 10_000_000_000L;

    /** Work that goes on for this long after the end is taken for a loop that the request happened to start. */
    static final long LONGEST_AFTERLIFE_NANOS = 300_000_000_000L;

    private static final int MOST_LINKS = 128;

    public static final int SWITCHING_PROTOCOLS = 101;

    private static final AtomicLongFieldUpdater<Request> CALLS =
            AtomicLongFieldUpdater.newUpdater(Request.class, "calls");
    private static final AtomicIntegerFieldUpdater<Request> ENDED =
            AtomicIntegerFieldUpdater.newUpdater(Request.class, "ended");
    private static final AtomicReferenceFieldUpdater<Request, @Nullable Route> ROUTE =
            AtomicReferenceFieldUpdater.newUpdater(Request.class, Route.class, "route");

    /** Whether a server is tapped, so that calls on an accepted connection should wait for their request. */
    public static volatile boolean expected;

    /** Set while a cure is on. */
    public static volatile @Nullable Listener atEnd;

    /** Runs on the thread that ends a request, while calls still count for it. */
    public interface Listener {
        void ending(Request request);
    }

    private final String method;
    private final String target;

    /** The thread that began the request counts without an atomic instruction. Its calls happen before the end. */
    private final ThreadState beginner = ThreadState.current();

    private long beginnersCalls;
    private volatile long calls;
    private volatile int ended;
    private volatile @Nullable Route route;
    private volatile @Nullable String mapping;
    private volatile @Nullable Descriptor connection;
    private @Nullable String mount;
    private int shape;

    /** Written before {@link #ended}, and read after it. */
    long endNanos;

    private long firstChecked;

    /**
     * Begins a request.
     *
     * @param method the HTTP method; empty where there is none
     * @param target the path as it was sent, with or without its query
     */
    public Request(String method, String target) {
        this.method = method;
        this.target = target;
        Clients.hear();
    }

    /** Takes the reads that waited on the connection, and all calls on it until the end. Null is ignored. */
    public Request on(@Nullable Descriptor accepted) {
        if (accepted != null) {
            connection = accepted;
            accepted.request = this;
            accepted.heldCalls = 0;
            accepted.heldSince = 0;
            count(ThreadState.current(), takeFrom(accepted));
            releaseIfSettled();
        }
        return this;
    }

    public @Nullable Descriptor connection() {
        return connection;
    }

    /** Gives the framework's template. The first one stands; one that ends in a wildcard is only a {@link #mapping}. */
    public void name(String template) {
        if (endsInWildcard(template)) {
            mapping = template;
        } else if (route == null) {
            settle(Routes.of(method, template));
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

    public boolean isSettled() {
        return route != null;
    }

    /** Settles the route from what is known, as when the status has been sent and no template can come. */
    public void settle(int status) {
        if (route == null) {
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

    private void settle(Route found) {
        ROUTE.compareAndSet(this, null, found);
        releaseIfSettled();
    }

    /** Ends the request, after its last write. Only the first end counts. The status is 0 where there is none. */
    public void end(int status) {
        if (ended == 0) {
            // A server may go on to serve a WebSocket from inside its upgrade, so an upgrade has no afterlife.
            endNanos = System.nanoTime() - (status == SWITCHING_PROTOCOLS ? LONGEST_AFTERLIFE_NANOS + 1 : 0);
        }
        if (!ENDED.compareAndSet(this, 0, 1)) {
            return;
        }
        try {
            settle(status);
            Listener listener = atEnd;
            if (listener != null) {
                listener.ending(this);
            }
        } finally {
            Descriptor served = connection;
            if (served != null && served.request == this) {
                served.request = null;
            }
            Route settled = route;
            if (settled != null && settled != Route.BACKGROUND) {
                settled.observe(beginnersCalls + calls);
            }
        }
    }

    /** Ends what proved to be no request of its own, such as an upgrade to HTTP/2, whose first stream repeats it. */
    public void drop() {
        settle(Route.BACKGROUND);
        end(0);
    }

    public boolean isEnded() {
        return ended != 0;
    }

    void count(ThreadState thread, long more) {
        if (thread == beginner) {
            beginnersCalls += more;
        } else {
            CALLS.getAndAdd(this, more);
        }
    }

    /** The route, if it is settled and the request has not ended. */
    @Nullable
    Route openRoute() {
        return ended == 0 ? route : null;
    }

    /** Where a call made now belongs; null until that is settled. */
    @Nullable
    Route route() {
        return ended != 0 && System.nanoTime() - endNanos > LONGEST_AFTERLIFE_NANOS ? Route.BACKGROUND : route;
    }

    /** Follows a {@link #hold}. The route may have been settled meanwhile, and that release may have missed the call. */
    void held(int links, boolean checkAge) {
        if (links >= MOST_LINKS || checkAge) {
            settleIfOld(links >= MOST_LINKS);
        }
        releaseIfSettled();
    }

    void settleIfOld(boolean regardless) {
        long now = System.nanoTime();
        if (regardless || (firstChecked != 0 && now - firstChecked > LONGEST_WAIT_NANOS)) {
            settle(0);
        } else if (firstChecked == 0) {
            firstChecked = now;
        }
    }

    private void releaseIfSettled() {
        Route settled = route;
        if (settled != null) {
            release(settled);
        }
    }

    int shape() {
        if (shape == 0) {
            shape = (Templates.shape(target) + method.hashCode()) * 0x85EBCA6B | 1;
        }
        return shape;
    }
}
