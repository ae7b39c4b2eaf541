package dev.systally.collector.finding;

import dev.systally.collector.model.Direction;
import dev.systally.collector.term.Kind;
import java.util.Optional;

/** A small file is made, written, read back and deleted, where memory would do. */
final class TempFilePerRequest implements FindingRule {
    private static final int MIN_OUTSIDE_REQUESTS = 100;
    private static final int MIN_PER_SECOND = 5;

    /** A file much larger than this may be there to spare the heap. */
    private static final int MOST_BYTES = 1 << 20;

    private static final String FIX =
            "Keep the bytes in memory, in a `ByteArrayOutputStream` or a `ByteBuffer`, and turn"
                    + " to a file only above a size that the heap could not afford.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        if (!isAbout(usage)) {
            return Optional.empty();
        }
        Calls calls = usage.calls(Kind.FILE);
        long files = calls.of("unlink").succeeded();
        return Optional.of(usage.finding("temp-file-per-request", calls.of("open"))
                .evidence(usage.rate(files, "temporary file", "") + ", " + usage.target() + ", of "
                        + Figures.bytes(written(calls) / files) + " and "
                        + Figures.counted((double) calls.count() / files, "syscall") + " each.")
                .saves(calls.count(), calls.busyNanos(calls.count()))
                .fix(KnownFixes.or(FIX, "temp-file-per-request", calls.of("open")))
                .build());
    }

    /** Then how the file is read and written is beside the point. One that is never read back is for someone else. */
    static boolean isAbout(Usage usage) {
        Calls calls = usage.calls(Kind.FILE);
        long files = calls.of("unlink").succeeded();
        if (!usage.target().startsWith("/") || !usage.recurs(files, MIN_OUTSIDE_REQUESTS, MIN_PER_SECOND)) {
            return false;
        }
        long written = written(calls);
        return written > 0
                && written <= MOST_BYTES * files
                && (calls.bytes() - written) * 2 >= written
                && calls.of("fsync").count() == 0
                && !StorageEngines.made(calls.of("open"));
    }

    private static long written(Calls calls) {
        return calls.where(flow -> flow.direction() == Direction.WRITE).bytes();
    }
}
