package dev.systally.collector.finding;

import dev.systally.collector.model.ExchangeSite;
import dev.systally.collector.model.ExchangeStats;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.Site;
import dev.systally.collector.term.Kind;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** One line asks another service many small questions, each in an exchange of its own. */
final class ChattyRoundTrips implements FindingRule {
    private static final int MIN_REPEATS = 50;
    private static final int MIN_PER_REQUEST = 3;
    private static final int MIN_OUTSIDE_REQUESTS = 1000;
    private static final int MIN_PER_SECOND = 100;

    /** Outside requests nothing says where a loop ends. */
    private static final int ASSUMED_BATCH = 100;

    /** Work for each request that makes fewer exchanges than this is no loop, though it runs outside the request. */
    private static final int MIN_FOR_EACH_OTHER_REQUEST = 10;

    /** Larger exchanges are a transfer in parts, whose cost is its bytes. */
    private static final int MOST_BYTES = 16 * 1024;

    /** A write or two, a read that finds nothing, a poll, and the reads of a head and a body. */
    private static final int MOST_CALLS_EACH = 6;

    /** A client wakes its event loop, and a virtual thread its poller, by calls that name no peer. */
    private static final Predicate<Flow> WAKES = Calls.named("epoll_ctl", "epoll_wait")
            .or(flow -> flow.target().equals("eventfd") || flow.target().equals("pipe"));

    @Override
    public Optional<Finding> examine(Usage usage) {
        ExchangeStats all = usage.workload().exchanges(usage.route(), usage.target());
        Calls calls = usage.calls(Kind.SOCKET);
        if (all == null || calls.reads().carrying() == 0 || calls.bytes() / all.exchanges() > MOST_BYTES) {
            return Optional.empty();
        }
        return all.sites().stream()
                .filter(line -> line.site().application() && isWorthIt(usage, spared(usage, all, line)))
                .filter(line -> !RoundTripFixes.waitsForWork(line.site()))
                .max(Comparator.comparingLong(line -> spared(usage, all, line)))
                .map(line -> finding(usage, all, line));
    }

    /** The exchanges that asking in bulk would spare. */
    private static long spared(Usage usage, ExchangeStats all, ExchangeSite line) {
        long ofLine = all.estimate(line.site().samples());
        return usage.requests() > 0 ? all.estimate(line.repeats()) : ofLine - ofLine / ASSUMED_BATCH;
    }

    private static boolean isWorthIt(Usage usage, long spared) {
        if (usage.requests() > 0) {
            return usage.inRequests(spared, MIN_REPEATS, MIN_PER_REQUEST)
                    || usage.overTime(spared, MIN_OUTSIDE_REQUESTS, MIN_PER_SECOND);
        }
        return usage.overTime(spared, MIN_OUTSIDE_REQUESTS, MIN_PER_SECOND)
                && spared >= MIN_FOR_EACH_OTHER_REQUEST * (usage.workload().allRequests() + usage.unknownRequests());
    }

    private static Finding finding(Usage usage, ExchangeStats all, ExchangeSite line) {
        Calls calls = usage.calls(Kind.SOCKET);
        double spared = (double) spared(usage, all, line);
        // A poll loop is another finding's, and a transfer needs its reads however it is asked for.
        long needed = calls.count() - calls.bytes() / Calls.BUFFER_BYTES;
        long onSocket = Math.round(Math.min(
                needed, Math.min(calls.count(), MOST_CALLS_EACH * all.exchanges()) * spared / all.exchanges()));
        Calls wakes = usage.requests() > 0 ? usage.ofRoute(WAKES) : new Calls(List.of());
        long waking = Math.round(wakes.count() * spared / usage.workload().exchanges(usage.route()));
        Optional<String> fix = RoundTripFixes.of(line.site());
        Site site = fix.isPresent() ? line.site() : askingLine(line.site(), calls);
        return Finding.builder("chatty-round-trips", usage.route(), usage.target())
                .requests(usage.requests())
                .site(site.frame(), site.stack())
                .evidence(usage.rate(all.exchanges(), "exchange", " with " + usage.target()) + ", "
                        + share(usage, all, line) + " from a loop at this line, sending "
                        + Figures.bytes(calls.writes().bytes() / all.exchanges()) + " and receiving "
                        + Figures.bytes(calls.reads().bytes() / all.exchanges()) + " on average.")
                .saves(onSocket + waking, calls.elapsedNanos(onSocket) + wakes.busyNanos(waking))
                .fix(fix.orElse(RoundTripFixes.GENERAL))
                .build();
    }

    private static String share(Usage usage, ExchangeStats all, ExchangeSite line) {
        long ofLine = all.estimate(line.site().samples());
        if (ofLine == all.exchanges()) {
            return "all";
        }
        return "about " + Figures.count(Math.round((double) ofLine / Math.max(1, usage.requests()))) + " of them";
    }

    /** An exchange on a bare socket is seen where its answer is read. The line that wrote says more. */
    private static Site askingLine(Site answered, Calls calls) {
        String method = answered.frame().substring(0, answered.frame().indexOf('(') + 1);
        return calls.writes()
                .busiestSite()
                .filter(write -> write.frame().startsWith(method))
                .orElse(answered);
    }
}
