package dev.systally.collector.finding;

import dev.systally.collector.model.Flow;
import dev.systally.collector.model.Site;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Predicate;

/** The file system is asked about the same paths over and over. */
final class StatStorm implements FindingRule {
    private static final String[] LOOKUPS = {"stat", "access", "readlink"};
    private static final Predicate<Flow> IS_LOOKUP =
            Calls.named(LOOKUPS).and(flow -> flow.target().isEmpty());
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
        Calls calls = usage.ofRoute(IS_LOOKUP).where(flow -> flow.repeats() > 0);
        if (calls.repeats() == 0 || StorageEngines.made(calls)) {
            return Optional.empty();
        }
        long lookups = calls.repeats() - RepeatedJarReads.lookups(usage);
        if (!usage.inRequests(lookups, MIN_LOOKUPS, MIN_PER_REQUEST)
                && !usage.overTime(lookups, MIN_LOOKUPS_OUTSIDE_REQUESTS, MIN_PER_SECOND)) {
            return Optional.empty();
        }
        String example = calls.busiestSite()
                .map(Site::examplePath)
                .filter(path -> path.chars().anyMatch(Character::isLetter))
                .map(path -> ", such as " + path)
                .orElse("");
        return Optional.of(usage.finding("stat-storm", "", calls)
                .evidence(usage.rate(lookups, "repeated path lookup", "") + " (" + split(calls) + ")" + example + ".")
                .saves(lookups, calls.busyNanos(lookups))
                .fix(KnownFixes.or(FIX, "stat-storm", calls))
                .build());
    }

    private static String split(Calls calls) {
        StringJoiner parts = new StringJoiner(", ");
        for (String syscall : LOOKUPS) {
            long count = calls.of(syscall).repeats();
            if (count > 0) {
                parts.add(count == calls.repeats() ? syscall : Figures.percent(count, calls.repeats()) + " " + syscall);
            }
        }
        return parts.toString();
    }
}
