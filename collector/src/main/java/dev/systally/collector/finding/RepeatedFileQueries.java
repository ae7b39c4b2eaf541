package dev.systally.collector.finding;

import dev.systally.collector.model.Flow;
import dev.systally.collector.term.Kind;
import java.util.Optional;
import java.util.function.Predicate;

/** An open file is asked for its size or position over and over. */
final class RepeatedFileQueries implements FindingRule {
    /** The JDK asks by itself when it reads a whole file, fills a large buffer, maps, transfers or truncates. */
    private static final int ROUTINE = 3;

    private static final Predicate<Flow> BRINGS_QUERIES = Calls.named("open", "mmap", "sendfile", "truncate", "fcntl");

    private static final String FIX = "Ask once, keep the size or position in a field, and add to it what you read or"
            + " write. `size`, `length`, `position`, `getFilePointer` and `available` each cost a syscall or two. A kept"
            + " size misses what others write to the file.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        Calls calls = usage.calls(Kind.FILE);
        long queries = calls.queries();
        if (queries == 0 || !usage.isOrdinaryFile() || SmallRandomAccess.isAbout(usage)) {
            return Optional.empty();
        }
        long large = calls.carrying() - calls.carryingUpTo(Calls.SMALL_BYTES);
        long saved = queries - ROUTINE * (calls.where(BRINGS_QUERIES).count() + large);
        Calls asking = calls.where(flow -> flow.queries() > 0);
        if (saved * 2 < queries || !usage.matters(saved) || StorageEngines.made(asking)) {
            return Optional.empty();
        }
        long positions = asking.of("seek").queries();
        String what =
                positions * 10 < queries ? "size" : positions * 10 > queries * 9 ? "position" : "size or position";
        Finding.Builder finding = usage.finding("repeated-file-queries", asking)
                .evidence(usage.rate(queries, "call", " to ask for the " + what + " of " + usage.target()) + ".")
                .saves(saved, asking.busyNanos(saved))
                .fix(KnownFixes.or(FIX, "repeated-file-queries", asking));
        // No cure remembers a size.
        return Optional.of(BatchOffer.add(finding, usage, BatchOffer.modeFor(calls), saved, positions)
                .build());
    }
}
