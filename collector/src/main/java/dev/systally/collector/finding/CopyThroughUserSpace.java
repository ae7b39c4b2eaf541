package dev.systally.collector.finding;

import dev.systally.collector.term.Kind;
import java.util.Optional;

/** A large file is read, and as many bytes are written elsewhere: a copy that the kernel could make by itself. */
final class CopyThroughUserSpace implements FindingRule {
    private static final int MIN_BYTES_PER_COPY = 128 * 1024;
    /** Leaves room for HTTP headers and chunk lengths. */
    private static final double SIZE_TOLERANCE = 0.02;

    private static final String FIX = "If the bytes pass unchanged, let the kernel move them: `FileChannel.transferTo`"
            + " the other file's or socket's channel, in a loop until all are sent. On Tomcat, set the request"
            + " attributes `org.apache.tomcat.sendfile.filename`, `.start` and `.end`. Neither works through TLS or"
            + " compression.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        Calls source = usage.calls(Kind.FILE);
        Calls reads = source.reads();
        long copies = Math.max(1, source.of("open").succeeded());
        if (usage.isKernelFile()
                || reads.bytes() < MIN_BYTES_PER_COPY * copies
                || reads.meanBytes() < Calls.SMALL_BYTES) {
            return Optional.empty();
        }
        for (Usage sink : usage.ofSameRoute()) {
            Calls writes = sink.calls()
                    .where(flow -> flow.kind() == Kind.FILE || flow.kind() == Kind.SOCKET)
                    .writes();
            boolean sameBytes = Math.abs(writes.bytes() - reads.bytes()) <= reads.bytes() * SIZE_TOLERANCE;
            long saved = reads.count() + writes.count() - copies;
            if (sameBytes
                    && writes.meanBytes() >= Calls.SMALL_BYTES
                    && usage.matters(saved)
                    && isOneLoop(reads, writes)) {
                // The kernel still has to copy the bytes once, so only the time of the reads is saved for sure.
                return Optional.of(usage.finding("copy-through-user-space", reads)
                        .evidence(usage.rate(reads.count() + writes.count(), "call", "") + " read "
                                + Figures.bytes(reads.bytes() / Math.max(1, usage.requests())) + " from "
                                + usage.target() + " and wrote as much to " + sink.target() + ".")
                        .saves(saved, reads.busyNanos(reads.count()))
                        .fix(FIX)
                        .build());
            }
        }
        return Optional.empty();
    }

    /**
     * A file that is written and later read back has as many bytes each way too, and a folded name or a rename hides
     * that it is one file. The two ends of a copy are in one method. A server may write to a socket from anywhere.
     */
    private static boolean isOneLoop(Calls reads, Calls writes) {
        if (writes.flows().get(0).kind() == Kind.SOCKET) {
            return true;
        }
        String reader = methodOf(reads);
        return !reads.flows().get(0).target().equals(writes.flows().get(0).target())
                && !reader.isEmpty()
                && reader.equals(methodOf(writes));
    }

    private static String methodOf(Calls calls) {
        return calls.busiestSite().map(site -> site.frame().split("\\(", 2)[0]).orElse("");
    }
}
