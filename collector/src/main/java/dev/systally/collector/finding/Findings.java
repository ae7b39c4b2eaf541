package dev.systally.collector.finding;

import dev.systally.collector.model.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The registry of findings. */
public final class Findings {
    /** Each finding is a series in Prometheus, so there is a cap. */
    public static final int MAX = 50;

    private static final List<FindingRule> RULES = List.of(
            new UnbufferedLogging(),
            new UnbufferedConsole(),
            new SmallFileWrites(),
            new SmallReads(),
            new SmallSocketWrites(),
            new ChattyRoundTrips(),
            new StatStorm(),
            new ReopenPerRequest(),
            new FsyncPerRecord(),
            new BusyPolling(),
            new CopyThroughUserSpace(),
            new SmallRandomAccess(),
            new SmallDatagrams(),
            new RepeatedFileQueries(),
            new RepeatedKernelReads(),
            new RepeatedJarReads(),
            new ConnectionPerRequest(),
            new ThreadPerRequest(),
            new ProcessPerRequest(),
            new TempFilePerRequest(),
            new YieldSpinning());

    /** These look at a whole route, with the calls that {@code count=all} adds. */
    private static final List<FindingRule> LIBC_RULES = List.of(new LockContention(), new SmallNativeIo());

    static final Comparator<Finding> COSTLIEST_FIRST = Comparator.comparingLong(Finding::savedNanos)
            .thenComparingLong(Finding::savedSyscalls)
            .reversed()
            .thenComparing(Finding::toString);

    private Findings() {}

    /** What is wasteful in all the time that the snapshot covers, costliest first. */
    public static List<Finding> in(Snapshot snapshot) {
        List<Finding> found = all(snapshot);
        return List.copyOf(found.subList(0, Math.min(MAX, found.size())));
    }

    /** The same, with no cap. */
    static List<Finding> all(Snapshot snapshot) {
        List<Finding> found = new ArrayList<>();
        for (Usage usage : Usage.in(snapshot)) {
            for (FindingRule rule : RULES) {
                rule.examine(usage).filter(finding -> !usage.isOneOff(finding)).ifPresent(found::add);
            }
        }
        for (Usage route : Usage.ofWholeRoutes(snapshot)) {
            for (FindingRule rule : LIBC_RULES) {
                rule.examine(route).ifPresent(found::add);
            }
        }
        found.sort(COSTLIEST_FIRST);
        return found;
    }
}
