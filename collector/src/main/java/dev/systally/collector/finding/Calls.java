package dev.systally.collector.finding;

import dev.systally.collector.model.Buckets;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.Site;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** Some flows, taken together. */
final class Calls {
    /** The buffer that every fix assumes: the JDK's default, and the three loggers' too. */
    static final int BUFFER_BYTES = 8192;
    /** Up to this size, such a buffer saves seven calls in eight. */
    static final int SMALL_BYTES = 1024;
    /** The order of magnitude of a cheap syscall, for calls that were never timed. */
    private static final long UNTIMED_NANOS = 1000;
    /** A mean above this is time spent waiting for a peer, which fewer calls would not give back. */
    private static final long MAX_BUSY_NANOS = 50_000;

    private static final Predicate<Flow> READS = named("read", "readv", "recv");
    private static final Predicate<Flow> WRITES = named("write", "writev", "send");

    /** With fewer writes watched, nothing is known of their pace. */
    private static final int MIN_WATCHED = 4;

    static final Calls NONE = new Calls(List.of());

    private final List<Flow> flows;

    Calls(List<Flow> flows) {
        this.flows = flows;
    }

    List<Flow> flows() {
        return flows;
    }

    // Every scrape asks this of thousands of targets, and the answer is mostly all or none, which needs no new list.
    Calls where(Predicate<Flow> test) {
        int matches = 0;
        for (int i = 0; i < flows.size(); i++) {
            matches += test.test(flows.get(i)) ? 1 : 0;
        }
        if (matches == 0 || matches == flows.size()) {
            return matches == 0 ? NONE : this;
        }
        List<Flow> kept = new ArrayList<>(matches);
        for (int i = 0; i < flows.size(); i++) {
            if (test.test(flows.get(i))) {
                kept.add(flows.get(i));
            }
        }
        return new Calls(kept);
    }

    Calls and(Calls more) {
        if (flows.isEmpty() || more.flows.isEmpty()) {
            return flows.isEmpty() ? more : this;
        }
        List<Flow> both = new ArrayList<>(flows);
        both.addAll(more.flows);
        return new Calls(both);
    }

    Calls of(String syscall) {
        return flows.isEmpty() ? this : where(flow -> flow.syscall().equals(syscall));
    }

    /** A test for {@link #where}, to be kept in a constant. */
    static Predicate<Flow> named(String... syscalls) {
        Set<String> names = Set.of(syscalls);
        return flow -> names.contains(flow.syscall());
    }

    /** Reads in sequence. A positional read is random access, which a buffer does not help. */
    Calls reads() {
        return where(READS);
    }

    /** Writes in sequence. */
    Calls writes() {
        return where(WRITES);
    }

    /** Writes to a file that was opened so that each is a sync too. */
    Calls synchronous() {
        return where(Flow::synchronous);
    }

    long count() {
        return sum(Flow::calls);
    }

    long succeeded() {
        return Math.max(0, count() - sum(Flow::failed) - sum(Flow::wouldBlock));
    }

    long bytes() {
        return sum(Flow::bytes);
    }

    long repeats() {
        return sum(Flow::repeats);
    }

    long queries() {
        return sum(Flow::queries);
    }

    /** The seeks that were not just questions. */
    long moves() {
        Calls seeks = of("seek");
        return seeks.count() - seeks.queries();
    }

    /** Whether these writes were seen to go out one at a time, as events do, with a wait or another peer after each. */
    boolean arePaced() {
        return sum(Flow::watched) >= MIN_WATCHED && sum(Flow::followed) * 4 <= sum(Flow::watched);
    }

    /** Whether, for all that is known, most of these writes are followed at once by the next. */
    boolean comeInRuns() {
        return sum(Flow::watched) < MIN_WATCHED || sum(Flow::followed) * 2 >= sum(Flow::watched);
    }

    /** How often, at the least, these writes were broken off by a wait or another call: two deviations under the sample. */
    long leastRuns() {
        long watched = sum(Flow::watched);
        double breaks = watched - sum(Flow::followed);
        return breaks <= 0 ? 0 : (long) Math.max(0, carrying() * (breaks - 2 * Math.sqrt(breaks)) / watched);
    }

    /** The same at the most, or all of them if too few were watched. */
    long mostRuns() {
        long watched = sum(Flow::watched);
        double breaks = watched - sum(Flow::followed);
        return watched < MIN_WATCHED
                ? carrying()
                : (long) Math.min(carrying(), carrying() * (breaks + 2 * Math.sqrt(breaks) + 1) / watched);
    }

    long sum(ToLongFunction<Flow> figure) {
        long sum = 0;
        for (int i = 0; i < flows.size(); i++) {
            sum += figure.applyAsLong(flows.get(i));
        }
        return sum;
    }

    /** The calls that carried at least one byte, and at most {@code bytes}. */
    long carryingUpTo(long bytes) {
        long calls = 0;
        for (int i = 0; i < flows.size(); i++) {
            Buckets sizes = flows.get(i).sizes();
            calls += sizes.countUpTo(bytes) - sizes.count(0);
        }
        return calls;
    }

    long carrying() {
        return carryingUpTo(Long.MAX_VALUE);
    }

    long meanBytes() {
        return Math.round((double) bytes() / Math.max(1, carrying()));
    }

    /** Whether these are too small to be a message each, and so carry one field by field. */
    boolean areFields() {
        return meanBytes() <= Long.BYTES;
    }

    /**
     * The calls of at most {@code small} bytes that a buffer would have saved, given that it must be emptied at least
     * {@code flushes} times. It is 0 unless that halves the calls.
     */
    long savedByBuffer(long small, long flushes) {
        if (flows.isEmpty()) {
            return 0;
        }
        long smallBytes = Math.min(bytes(), sum(flow -> mostBytesUpTo(flow.sizes(), small)));
        long needed = Math.max(flushes, (smallBytes + BUFFER_BYTES - 1) / BUFFER_BYTES);
        long saved = carryingUpTo(small) - needed;
        return saved * 2 >= carrying() ? Math.max(0, saved) : 0;
    }

    private static long mostBytesUpTo(Buckets sizes, long small) {
        long bytes = 0;
        for (int i = 0; sizes.bound(i) <= small; i++) {
            bytes += sizes.bound(i) * sizes.count(i);
        }
        return bytes;
    }

    /** The time in so many of these calls, waiting included. */
    long elapsedNanos(long calls) {
        long nanos = sum(flow -> flow.nanos() > 0 ? flow.nanos() : flow.calls() * UNTIMED_NANOS);
        return (long) ((double) nanos / Math.max(1, count()) * calls);
    }

    /** The time in so many of these calls, without long waits. */
    long busyNanos(long calls) {
        return (long) Math.min((double) elapsedNanos(calls), (double) calls * MAX_BUSY_NANOS);
    }

    /** An estimate of the calls that came from such sites. */
    long from(Predicate<Site> test) {
        double calls = 0;
        for (Flow flow : flows) {
            for (Site site : flow.sites()) {
                calls += test.test(site) ? callsFrom(site, flow) : 0;
            }
        }
        return Math.round(calls);
    }

    /** Whether such a frame lies between the site and the syscall. With no frame of the application's, any counts. */
    static boolean passesThrough(Site site, Predicate<String> test) {
        for (String frame : site.stack()) {
            if (test.test(frame)) {
                return true;
            }
            if (site.application() && frame.equals(site.frame())) {
                return false;
            }
        }
        return false;
    }

    /** The site that made the most calls. */
    Optional<Site> busiestSite() {
        Map<String, Double> calls = new HashMap<>();
        List<Site> sites = new ArrayList<>();
        for (Flow flow : flows) {
            for (Site site : flow.sites()) {
                calls.merge(site.frame(), callsFrom(site, flow), Double::sum);
                sites.add(site);
            }
        }
        return sites.stream()
                .max(Comparator.comparingDouble((Site site) -> calls.getOrDefault(site.frame(), 0.0))
                        .thenComparing(Site::frame));
    }

    // Every flow is sampled at its own rate, so samples compare only within one.
    private static double callsFrom(Site site, Flow flow) {
        long samples = 0;
        for (Site each : flow.sites()) {
            samples += each.samples();
        }
        return (double) flow.calls() * site.samples() / Math.max(1, samples);
    }
}
