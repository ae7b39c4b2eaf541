package dev.systally.collector.finding;

import dev.systally.collector.model.BatchTarget;
import dev.systally.collector.term.Kind;
import java.util.Optional;

/** A file is read or written in small pieces, with a seek before every few. */
final class SmallRandomAccess implements FindingRule {
    /** With fewer seeks than one for so many small calls, a plain buffer does nearly as well. */
    private static final int MOST_CALLS_PER_SEEK = 8;

    private static final String NEAR_FIX =
            "Most seeks stay within a few KiB. Read or write that block in one call, with"
                    + " `FileChannel.read(buffer, position)` or `write(buffer, position)`, and pick the fields out of the"
                    + " `ByteBuffer`.";
    private static final String FAR_FIX = "Use `FileChannel.read(buffer, position)` or `write(buffer, position)`, which"
            + " need no seek, and move each record in one call. An interrupt closes a channel.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        if (!isAbout(usage)) {
            return Optional.empty();
        }
        Calls calls = usage.calls(Kind.FILE);
        Calls seeks = calls.of("seek");
        Calls transfers = transfers(calls);
        long saved = saved(usage);
        long moves = calls.moves();
        boolean near = seeks.repeats() * 2 > moves && mustStayApart(usage) * 2 <= transfers.count();
        Calls culprits = transfers.count() * 2 > seeks.count() * 3 ? transfers : seeks;
        Finding.Builder finding = usage.finding("small-random-access", culprits)
                .evidence(usage.rate(moves, "seek", " in " + usage.target()) + ", with "
                        + Figures.counted((double) transfers.carrying() / moves, direction(calls)) + " of "
                        + Figures.bytes(transfers.meanBytes()) + " after each.")
                .saves(saved, calls.busyNanos(saved))
                .fix(KnownFixes.or(near ? NEAR_FIX : FAR_FIX, "small-random-access", culprits));
        // No cure remembers a size, and asking for one ends what has been read ahead or held.
        long cured = saved - 2 * calls.of("stat").queries();
        // One mode takes either the reads or the writes.
        cured -= 2 * Math.min(calls.reads().count(), calls.writes().count());
        if (BatchOffer.modeFor(calls).equals("files")) {
            // Each run of bytes that a cure holds costs it more than the one write.
            cured -= (BatchOffer.CALLS_PER_FLUSH - 1) * needed(usage);
        }
        return Optional.of(BatchOffer.add(finding, usage, BatchOffer.modeFor(calls), saved, cured)
                .build());
    }

    /** Then a buffer around a stream is not the fix for the small calls, and the queries go with the seeks. */
    static boolean isAbout(Usage usage) {
        Calls calls = usage.calls(Kind.FILE);
        Calls seeks = calls.of("seek");
        long moves = calls.moves();
        if (moves == 0) {
            return false;
        }
        long small = transfers(calls).carryingUpTo(Calls.SMALL_BYTES);
        return small * 2 >= moves
                && small <= MOST_CALLS_PER_SEEK * moves
                && usage.matters(moves)
                && usage.matters(saved(usage))
                && usage.isOrdinaryFile()
                && !usage.workload().isBatched(usage.target(), BatchTarget.directionOf(BatchOffer.modeFor(calls)))
                && (!StorageEngines.made(seeks)
                        || KnownFixes.of("small-random-access", seeks).isPresent());
    }

    private static Calls transfers(Calls calls) {
        return calls.reads().and(calls.writes());
    }

    private static long saved(Usage usage) {
        Calls calls = usage.calls(Kind.FILE);
        return calls.of("seek").count()
                + calls.of("stat").queries()
                + transfers(calls).count()
                - needed(usage);
    }

    /** One call for each far seek, open, sync and request, and enough to move the bytes. */
    private static long needed(Usage usage) {
        Calls calls = usage.calls(Kind.FILE);
        Calls seeks = calls.of("seek");
        long far = calls.moves() - seeks.repeats();
        long starts = Math.max(
                usage.requests(),
                calls.of("open").succeeded() + calls.of("fsync").count());
        return Math.max(
                Math.max(far, starts),
                Math.max(mustStayApart(usage), transfers(calls).bytes() / Calls.BUFFER_BYTES));
    }

    /** A journal counts on each write reaching the disk before the next, and a file server answers message by message. */
    private static long mustStayApart(Usage usage) {
        Calls calls = usage.calls(Kind.FILE);
        long transfers = transfers(calls).count();
        return calls.synchronous().count() > 0 ? transfers : Math.min(transfers, usage.unknownRequests());
    }

    private static String direction(Calls calls) {
        return calls.writes().count() == 0 ? "read" : calls.reads().count() == 0 ? "write" : "call";
    }
}
