package dev.systally.collector.budget;

import dev.systally.collector.model.RouteId;

/** The most calls of one syscall, or of all, that a route may make per request. */
final class Limit {
    static final String ALL = "all";
    static final String EVERY_OTHER_ROUTE = "*";

    private final RouteId route;
    private final String syscall;
    private final double most;
    private final int line;

    Limit(RouteId route, String syscall, double most, int line) {
        this.route = route;
        this.syscall = syscall;
        this.most = most;
        this.line = line;
    }

    /** With no method, it stands for every method. */
    RouteId route() {
        return route;
    }

    String syscall() {
        return syscall;
    }

    double most() {
        return most;
    }

    int line() {
        return line;
    }

    boolean isForEveryOtherRoute() {
        return route.template().equals(EVERY_OTHER_ROUTE);
    }
}
