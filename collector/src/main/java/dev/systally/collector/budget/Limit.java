package dev.systally.collector.budget;

import dev.systally.collector.model.RouteId;

/** The most of one measure that a route may have per request. */
final class Limit {
    static final String EVERY_OTHER_ROUTE = "*";

    private final RouteId route;
    private final Measure measure;
    private final double most;
    private final int line;

    Limit(RouteId route, Measure measure, double most, int line) {
        this.route = route;
        this.measure = measure;
        this.most = most;
        this.line = line;
    }

    /** With no method, it stands for every method. */
    RouteId route() {
        return route;
    }

    Measure measure() {
        return measure;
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
