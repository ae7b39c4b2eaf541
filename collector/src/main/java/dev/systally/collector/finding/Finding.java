package dev.systally.collector.finding;

import dev.systally.collector.model.RouteId;
import java.util.List;

/** One cause of wasted syscalls: where it is, what it costs and what to change. Text that is unknown is empty. */
public final class Finding {
    private final String name;
    private final RouteId route;
    private final String target;
    private final String site;
    private final List<String> stack;
    private final String evidence;
    private final long requests;
    private final long savedSyscalls;
    private final long savedNanos;
    private final String fix;
    private final String batchOption;
    private final String whyNotBatched;

    private Finding(Builder builder) {
        name = builder.name;
        route = builder.route;
        target = builder.target;
        site = builder.site;
        stack = builder.stack;
        evidence = builder.evidence;
        requests = builder.requests;
        savedSyscalls = builder.savedSyscalls;
        savedNanos = builder.savedNanos;
        fix = builder.fix;
        batchOption = builder.batchOption;
        whyNotBatched = builder.whyNotBatched;
    }

    public static Builder builder(String name, RouteId route, String target) {
        return new Builder(name, route, target);
    }

    /** Such as {@code small-file-writes}. */
    public String name() {
        return name;
    }

    public String method() {
        return route.method();
    }

    /** The route's template. */
    public String route() {
        return route.template();
    }

    /** Method and template, as in {@code GET /orders/{id}}. */
    public String routeLabel() {
        return route.toString();
    }

    public String target() {
        return target;
    }

    /** The line at fault, such as {@code com.acme.Export.write(Export.java:42)}. */
    public String site() {
        return site;
    }

    /** A short stack through the site, innermost frame first. */
    public List<String> stack() {
        return stack;
    }

    public String evidence() {
        return evidence;
    }

    /** The route's requests in the time that the finding covers; 0 for work outside requests. */
    public long requests() {
        return requests;
    }

    /** The syscalls that the fix would have saved in that time. */
    public long savedSyscalls() {
        return savedSyscalls;
    }

    /** An estimate of the time in those syscalls. */
    public long savedNanos() {
        return savedNanos;
    }

    /** Sentences, with code between backticks. */
    public String fix() {
        return fix;
    }

    /** The option that cures this with no code change, such as {@code batch=logs+files}. */
    public String batchOption() {
        return batchOption;
    }

    /** Why batching, though it is on, leaves this target alone. */
    public String whyNotBatched() {
        return whyNotBatched;
    }

    /** Whether both are about the same thing. The site is left out, because editing a file moves its lines. */
    public boolean sameCauseAs(Finding other) {
        return name.equals(other.name) && route.equals(other.route) && target.equals(other.target);
    }

    @Override
    public String toString() {
        return name + " on " + route + ": " + evidence;
    }

    /** Collects the parts of a finding. */
    public static final class Builder {
        private final String name;
        private final RouteId route;
        private final String target;
        private String site = "";
        private List<String> stack = List.of();
        private String evidence = "";
        private long requests;
        private long savedSyscalls;
        private long savedNanos;
        private String fix = "";
        private String batchOption = "";
        private String whyNotBatched = "";

        private Builder(String name, RouteId route, String target) {
            this.name = name;
            this.route = route;
            this.target = target;
        }

        public Builder site(String frame, List<String> frames) {
            site = frame;
            stack = List.copyOf(frames);
            return this;
        }

        public Builder evidence(String value) {
            evidence = value;
            return this;
        }

        public Builder requests(long value) {
            requests = value;
            return this;
        }

        public Builder saves(long syscalls, long nanos) {
            savedSyscalls = syscalls;
            savedNanos = nanos;
            return this;
        }

        public Builder fix(String value) {
            fix = value;
            return this;
        }

        public Builder batching(String option, String whyNot) {
            batchOption = option;
            whyNotBatched = whyNot;
            return this;
        }

        public Finding build() {
            return new Finding(this);
        }
    }
}
