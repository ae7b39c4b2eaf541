package dev.systally.collector.finding;

import dev.systally.collector.model.Direction;
import java.util.Optional;

/** A file is forced to disk after every small record. One sync in a request is a commit, and no fault. */
final class FsyncPerRecord implements FindingRule {
    private static final int MIN_SYNCS = 10;
    private static final int MIN_PER_REQUEST = 3;
    private static final int MIN_SYNCS_OUTSIDE_REQUESTS = 100;
    private static final int MIN_PER_SECOND = 20;
    private static final int MOST_BYTES_PER_SYNC = 4096;
    private static final int MOST_WRITES_PER_SYNC = 4;
    private static final int ASSUMED_GROUP = 100;

    private static final String FIX = "Write a group of records in one call, then call `force` or `sync` once, before"
            + " you acknowledge any of them. A power cut can then lose the whole group, so nothing may rely on a record"
            + " until that call returns.";

    private static final String SYNCHRONOUS_FIX = "The file is opened with `SYNC` or `DSYNC`, or as `rws` or `rwd`, so"
            + " each write waits for the disk. Write a group of records in one call, before you acknowledge any of them."
            + " A power cut can then lose or tear the whole group, so nothing may rely on a record until that call returns.";

    private static final String TRANSACTION_FIX =
            "The storage engine syncs at each commit. Make the request's changes in"
                    + " one transaction: with JDBC, `setAutoCommit(false)` and then one `commit()`.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        Calls synchronous = usage.calls().synchronous();
        boolean byWriting = synchronous.count() > usage.calls().of("fsync").count();
        Calls syncs = byWriting ? synchronous : usage.calls().of("fsync");
        Calls writes = usage.calls().where(flow -> flow.direction() == Direction.WRITE);
        long count = syncs.count();
        // Outside requests, a journal's own thread may be committing once for each of them.
        boolean often = usage.requests() > 0
                ? usage.inRequests(count, MIN_SYNCS, MIN_PER_REQUEST)
                : usage.overTime(count, MIN_SYNCS_OUTSIDE_REQUESTS, MIN_PER_SECOND)
                        && count >= MIN_PER_REQUEST * (usage.workload().allRequests() + usage.unknownRequests())
                        && !StorageEngines.made(syncs);
        boolean perRecord = writes.count() > 0
                && writes.count() <= MOST_WRITES_PER_SYNC * count
                && writes.bytes() <= MOST_BYTES_PER_SYNC * count;
        // One commit may sync several new files, each once.
        boolean oncePerFile =
                usage.isManyFiles() && count <= 2 * usage.calls().of("open").succeeded();
        if (!often || !perRecord || oncePerFile) {
            return Optional.empty();
        }
        long groups = usage.requests() > 0 ? usage.requests() : count / ASSUMED_GROUP;
        // Writes at scattered positions cannot be joined.
        long joined = Math.max(
                0, writes.writes().count() - Math.max(groups, usage.calls().moves()));
        if (!byWriting) {
            return Optional.of(finding(usage, syncs, FIX)
                    .evidence(usage.rate(count, "sync", " of " + usage.target()) + ", one for every "
                            + Figures.bytes(writes.bytes() / count) + " written.")
                    .saves(count - groups + joined, syncs.elapsedNanos(count - groups) + writes.busyNanos(joined))
                    .build());
        }
        if (joined * 2 < count) {
            return Optional.empty();
        }
        return Optional.of(finding(usage, syncs, SYNCHRONOUS_FIX)
                .evidence(usage.rate(count, "synchronous write", " to " + usage.target()) + ", of "
                        + Figures.bytes(syncs.meanBytes()) + " on average.")
                .saves(joined, syncs.elapsedNanos(joined))
                .build());
    }

    private static Finding.Builder finding(Usage usage, Calls syncs, String fix) {
        return usage.finding("fsync-per-record", syncs).fix(StorageEngines.made(syncs) ? TRANSACTION_FIX : fix);
    }
}
