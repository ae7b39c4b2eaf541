package dev.systally.collector.finding;

import dev.systally.collector.term.Kind;
import java.util.Optional;

/** A file is written in small pieces, with no buffer. */
final class SmallFileWrites implements FindingRule {
    private static final String FIX = "Wrap the stream in a `BufferedOutputStream`, or use `Files.newBufferedWriter`,"
            + " and do not flush after each record. What is in the buffer is lost if the process is killed.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        Calls calls = usage.calls(Kind.FILE);
        // A buffer is emptied before every close, sync and seek.
        long flushes = Math.max(
                calls.of("open").succeeded(),
                calls.of("fsync").count() + calls.of("seek").count());
        return SmallWrites.finding("small-file-writes", usage, calls.writes(), flushes, "files")
                .map(finding -> finding.fix(FIX).build());
    }
}
