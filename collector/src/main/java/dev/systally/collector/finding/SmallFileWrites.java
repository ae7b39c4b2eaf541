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
        Calls writes = calls.writes();
        // A buffer is emptied before every close, sync and seek, and before every answer that acknowledges a write.
        long flushes = Math.max(
                Math.max(calls.of("open").succeeded(), usage.unknownRequests()),
                calls.of("fsync").count() + calls.synchronous().count() + calls.moves());
        return SmallWrites.finding("small-file-writes", usage, writes, flushes, "files")
                .filter(any -> usage.isKernelFile() || usage.isOrdinaryFile())
                .filter(any -> !SmallRandomAccess.isAbout(usage) && !StorageEngines.made(writes))
                .map(finding -> finding.fix(KnownFixes.or(FIX, "small-file-writes", writes))
                        .build());
    }
}
