package dev.systally.collector.finding;

import dev.systally.collector.model.Flow;
import dev.systally.collector.model.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Predicate;

/** The file system is asked about paths over and over. */
final class StatStorm implements FindingRule {
    private static final String[] LOOKUPS = {"stat", "access", "readlink"};
    private static final Predicate<Flow> IS_LOOKUP = Calls.named(LOOKUPS);
    private static final int STATS_PER_OPEN = 2;
    private static final int MIN_LOOKUPS = 100;
    private static final int MIN_PER_REQUEST = 8;
    // A framework's start-up makes thousands of lookups, once.
    private static final int MIN_LOOKUPS_OUTSIDE_REQUESTS = 10_000;
    private static final int MIN_PER_SECOND = 200;

    private static final String FIX = "Look each path up once and keep the answer. `exists`, `isFile`, `length` and"
            + " `lastModified` each cost a syscall, and `getCanonicalPath` and `toRealPath` one for every part of the"
            + " path. A kept answer misses later changes, so refresh it on a timer if the files can change.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        if (!usage.speaksForRoute()) {
            return Optional.empty();
        }
        List<Flow> flows = new ArrayList<>();
        long lookups = 0;
        for (Usage each : usage.ofSameRoute()) {
            long own = lookups(each);
            if (own > 0) {
                lookups += own;
                flows.addAll(each.calls().where(IS_LOOKUP).flows());
            }
        }
        if (!usage.inRequests(lookups, MIN_LOOKUPS, MIN_PER_REQUEST)
                && !usage.overTime(lookups, MIN_LOOKUPS_OUTSIDE_REQUESTS, MIN_PER_SECOND)) {
            return Optional.empty();
        }
        String target = "";
        for (Usage each : usage.ofSameRoute()) {
            target = lookups(each) * 2 > lookups ? each.target() : target;
        }
        Calls calls = new Calls(flows);
        String example = calls.busiestSite()
                .map(Site::examplePath)
                .map(path -> ", such as " + path)
                .orElse("");
        return Optional.of(usage.finding("stat-storm", target, calls)
                .evidence(usage.rate(lookups, "path lookup", "") + " (" + split(calls) + ")" + example + ".")
                .saves(lookups, calls.busyNanos(lookups))
                .fix(FIX)
                .build());
    }

    /** Without the calls of fstat that come with opening a file, and with asking how much is left to read. */
    private static long lookups(Usage usage) {
        Calls calls = usage.calls();
        long all = calls.where(IS_LOOKUP).count();
        if (all == 0) {
            return 0;
        }
        long routine = STATS_PER_OPEN * calls.of("open").succeeded() + calls.carrying();
        return all - Math.min(routine, calls.of("stat").count());
    }

    private static String split(Calls calls) {
        StringJoiner parts = new StringJoiner(", ");
        for (String syscall : LOOKUPS) {
            long count = calls.of(syscall).count();
            if (count > 0) {
                parts.add(count == calls.count() ? syscall : Figures.percent(count, calls.count()) + " " + syscall);
            }
        }
        return parts.toString();
    }
}
