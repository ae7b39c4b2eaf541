package dev.systally.collector.finding;

import dev.systally.collector.term.Kind;
import java.util.Optional;

/** A file, a socket or standard input is read in small pieces, with no buffer. */
final class SmallReads implements FindingRule {
    /** A short read from a peer may be all that had arrived. Only reads shorter than any message prove a fault. */
    private static final int SMALL_FROM_PEER = 4;

    private static final String FIX = "Wrap the stream in a `BufferedInputStream`, or use a `BufferedReader`."
            + " The buffer reads ahead, so make every later read through it too.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        if (usage.isKernelFile() || usage.target().startsWith("udp")) {
            return Optional.empty();
        }
        boolean file = usage.calls(Kind.FILE).count() > 0;
        // Selectors wake one another through pipes and event descriptors, a byte at a time.
        Calls calls = usage.calls().where(flow -> flow.kind() != Kind.OTHER && flow.kind() != Kind.PIPE);
        Calls reads = calls.reads();
        // A buffer is filled afresh after every open, seek and question to the peer, and each time a growing file ends.
        long fills = file
                ? Math.max(calls.of("open").succeeded(), reads.succeeded() - reads.carrying()) + calls.moves()
                : questions(calls.writes());
        long saved = reads.savedByBuffer(file ? Calls.SMALL_BYTES : SMALL_FROM_PEER, fills);
        if (!usage.matters(saved) || (file && isAnothers(usage, reads))) {
            return Optional.empty();
        }
        Finding.Builder finding = usage.finding("small-reads", reads)
                .evidence(usage.rate(reads.carrying(), "read", " from " + usage.target()) + ", of "
                        + Figures.bytes(reads.meanBytes()) + " on average.")
                .saves(saved, reads.busyNanos(saved))
                .fix(KnownFixes.or(FIX, "small-reads", reads));
        // The cure looks at each file once, and starts with a small window.
        long cured = saved - 2 * fills;
        return Optional.of((file ? BatchOffer.add(finding, usage, "reads", saved, cured) : finding).build());
    }

    private static long questions(Calls writes) {
        return writes.areFields() ? writes.mostRuns() : writes.carrying();
    }

    private static boolean isAnothers(Usage usage, Calls reads) {
        return !usage.isOrdinaryFile() || SmallRandomAccess.isAbout(usage) || StorageEngines.made(reads);
    }
}
