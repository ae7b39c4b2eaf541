package dev.systally.collector.finding;

import dev.systally.collector.model.Flow;
import dev.systally.collector.term.Kind;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A native library, such as an embedded database, makes many small reads and writes, and locks its files around them. */
final class SmallNativeIo implements FindingRule {
    /** The target of the reads and writes that asked for at most 4 KiB. */
    static final String SMALL = "(native, small)";

    private static final Predicate<Flow> BOOKKEEPING = Calls.named("fcntl", "flock", "stat", "seek");

    private static final int MIN_IN_REQUESTS = 200;
    private static final int MIN_PER_REQUEST = 10;
    private static final int MIN_OUTSIDE_REQUESTS = 5000;
    private static final int MIN_PER_SECOND = 500;

    /** How many operations the estimate takes the fix to put together. A library's own calls do not tell. */
    private static final int GROUP = 10;

    private static final int MOST_NAMED = 3;

    private static final String FIX = "Give the library more at a time: for SQLite one transaction around the"
            + " statements, with `setAutoCommit(false)`; for RocksDB a `WriteBatch` or `multiGetAsList`. If most of the"
            + " calls are reads, give it a larger cache.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        Calls all = usage.calls().where(flow -> flow.kind() == Kind.NATIVE);
        Calls small = all.where(flow -> flow.target().equals(SMALL) || BOOKKEEPING.test(flow));
        boolean often = usage.requests() > 0
                ? usage.inRequests(small.count(), MIN_IN_REQUESTS, MIN_PER_REQUEST)
                : usage.overTime(small.count(), MIN_OUTSIDE_REQUESTS, MIN_PER_SECOND);
        if (!often || small.count() * 2 < all.count()) {
            return Optional.empty();
        }
        long saved = small.count() - small.count() / GROUP;
        return Optional.of(usage.finding("small-native-io", all)
                .evidence(usage.rate(small.count(), "call", " from native code") + ", each for 4 KiB or less: "
                        + busiest(small) + ".")
                .saves(saved, small.busyNanos(saved))
                .fix(FIX)
                .build());
    }

    /** As in {@code 60% fcntl, 30% pwrite}. */
    private static String busiest(Calls calls) {
        Map<String, Long> byName = new TreeMap<>();
        calls.flows().forEach(flow -> byName.merge(flow.syscall(), flow.calls(), Long::sum));
        return byName.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(MOST_NAMED)
                .map(each -> Figures.percent(each.getValue(), calls.count()) + " " + each.getKey())
                .collect(Collectors.joining(", "));
    }
}
