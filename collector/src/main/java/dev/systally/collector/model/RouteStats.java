package dev.systally.collector.model;

/** The finished requests of one route. */
public final class RouteStats {
    private final RouteId route;
    private final long requests;
    private final long syscalls;
    private final Buckets buckets;
    private final boolean guessed;

    public RouteStats(RouteId route, long requests, long syscalls, Buckets buckets, boolean guessed) {
        this.route = route;
        this.requests = requests;
        this.syscalls = syscalls;
        this.buckets = buckets;
        this.guessed = guessed;
    }

    public RouteId route() {
        return route;
    }

    public long requests() {
        return requests;
    }

    /** The sum over those requests. */
    public long syscalls() {
        return syscalls;
    }

    /** Syscalls per request, with the bounds of {@link Buckets#REQUEST_SYSCALLS}. */
    public Buckets buckets() {
        return buckets;
    }

    /** Whether the route was guessed from paths, so that an {@code {id}} in it may hide a word. */
    public boolean guessed() {
        return guessed;
    }

    RouteStats since(RouteStats earlier) {
        return new RouteStats(
                route,
                Math.max(0, requests - earlier.requests),
                Math.max(0, syscalls - earlier.syscalls),
                buckets.since(earlier.buckets),
                guessed);
    }
}
