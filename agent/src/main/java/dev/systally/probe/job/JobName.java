package dev.systally.probe.job;

import dev.systally.runtime.count.CodeOwner;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Routes;

/** A method that handles messages or runs a job, as a route: {@code OrderListener#onOrder}. */
final class JobName {
    /** With its package. */
    final String className;

    /** Whether it is no library's, which might pass the work on to a better name. */
    final boolean isFinal;

    private final String route;
    private final boolean listed;

    /** {@code listed} is whether {@code request.methods} has it. */
    JobName(String className, String method, boolean listed) {
        this.className = className;
        this.listed = listed;
        // Proxies and lambdas are named after the class that they stand for, with a number that changes at each start.
        int generated = className.indexOf("$$");
        String written = generated > 0 ? className.substring(0, generated) : className;
        String simple = written.substring(written.lastIndexOf('.') + 1);
        boolean isProxy = simple.startsWith("$Proxy");
        route = (isProxy ? "Proxy" : simple) + '#' + method;
        isFinal = listed || (!isProxy && CodeOwner.isApplications(className));
    }

    /** A call to a listed method is a request already, and must not be two. */
    Route route() {
        return listed ? Route.BACKGROUND : Routes.of("", route);
    }
}
