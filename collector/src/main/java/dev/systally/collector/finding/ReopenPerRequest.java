package dev.systally.collector.finding;

import dev.systally.collector.model.Direction;
import dev.systally.collector.model.Site;
import dev.systally.collector.term.Kind;
import java.util.Optional;

/** One small file is opened again and again, to read it whole or to add a line. */
final class ReopenPerRequest implements FindingRule {
    private static final int MIN_OPENS = 20;
    private static final int MOST_CHECKS = 2;
    private static final int MOST_BYTES_TO_KEEP = 65_536;

    private static final String READ_FIX = "Read the file once and keep what it holds. That misses later changes, so"
            + " reload it on a timer if it can change.";
    private static final String WRITE_FIX = "Open the file once and keep the stream. Open it again after anything"
            + " renames or deletes the file, as log rotation does.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        Calls calls = usage.calls(Kind.FILE);
        long opens = calls.of("open").succeeded();
        if (usage.isManyFiles() || usage.isKernelFile() || opens < MIN_OPENS || opens * 2 < usage.requests()) {
            return Optional.empty();
        }
        // A file that starts afresh at each open has nothing to keep, and a stream that stayed open would append.
        long afresh = opens - calls.of("open").repeats() + calls.of("truncate").count();
        if (afresh * 2 > opens || StorageEngines.made(calls.of("open"))) {
            return Optional.empty();
        }
        Calls writes = calls.where(flow -> flow.direction() == Direction.WRITE);
        boolean written = writes.count() > 0;
        if (!written && usage.workload().writes(usage.target()) * 2 > opens) {
            // Another route keeps changing the file, so there is nothing to keep.
            return Optional.empty();
        }
        boolean small = written
                ? writes.count() <= 2 * opens && writes.bytes() <= Calls.SMALL_BYTES * opens
                : calls.reads().count() > 0 && calls.bytes() <= MOST_BYTES_TO_KEEP * opens;
        Calls spared = written
                ? calls.where(
                        flow -> flow.direction() == null && !flow.syscall().equals("fsync"))
                : calls;
        long saved = spared.count() + Math.min(lookupsByPath(usage), MOST_CHECKS * opens);
        if (!small || !usage.matters(saved)) {
            return Optional.empty();
        }
        return Optional.of(usage.finding("reopen-per-request", calls.of("open"))
                .evidence(usage.rate(opens, "open", " of " + usage.target()) + ", to " + (written ? "write " : "read ")
                        + Figures.bytes(calls.bytes() / opens) + " each time.")
                .saves(saved, spared.busyNanos(saved))
                .fix(KnownFixes.or(written ? WRITE_FIX : READ_FIX, "reopen-per-request", calls.of("open")))
                .build());
    }

    /** Code often checks that a file exists before it opens it. */
    private static long lookupsByPath(Usage usage) {
        return usage.ofSameRoute().stream()
                .filter(other -> other.target().isEmpty())
                .mapToLong(other -> other.calls().from(site -> names(site, usage.target())))
                .sum();
    }

    private static boolean names(Site site, String target) {
        String path = site.examplePath();
        String name = target.substring(target.lastIndexOf('/'));
        return path != null && ("/" + path).endsWith(name);
    }
}
