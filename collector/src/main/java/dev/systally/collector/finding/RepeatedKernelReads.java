package dev.systally.collector.finding;

import dev.systally.collector.model.Flow;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A route keeps reading random bytes from a device, or the same files under /proc and /sys. */
final class RepeatedKernelReads implements FindingRule {
    private static final String RANDOM_FIX = "The default `SecureRandom`, which `UUID.randomUUID` uses too, reads the"
            + " device as it goes. Keep one `SecureRandom.getInstance(\"DRBG\")`, which reads only its seed, or"
            + " make that the default with `-Djava.security.egd=file:/dev/./urandom`.";
    private static final String STATUS_FIX =
            "Read it on a timer, and let all callers share the last reading. The kernel"
                    + " makes the text up anew at each read.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        if (usage.target().equals("/dev/urandom") || usage.target().equals("/dev/random")) {
            // Large reads are for the bytes themselves.
            Calls calls = usage.calls();
            return calls.meanBytes() > Calls.SMALL_BYTES ? Optional.empty() : finding(usage, calls, RANDOM_FIX);
        }
        if (!usage.speaksForRoute()) {
            return Optional.empty();
        }
        // One call of an MXBean may read a dozen of these files.
        Calls calls = Calls.NONE;
        for (Usage each : usage.ofSameRoute()) {
            calls = isReadAgain(each) ? calls.and(each.calls()) : calls;
        }
        return finding(usage, calls, STATUS_FIX);
    }

    private static boolean isReadAgain(Usage usage) {
        if (!usage.isKernelFile() || usage.target().startsWith("/dev/")) {
            return false;
        }
        Calls opens = usage.calls().of("open");
        long again = opens.repeats() + usage.calls().moves();
        return again >= Usage.MIN_RECURRENCES
                && again * 2 >= opens.count()
                && usage.calls().writes().count() == 0;
    }

    private static Optional<Finding> finding(Usage usage, Calls calls, String fix) {
        Calls reads = calls.reads();
        if (reads.count() == 0 || !usage.matters(calls.count())) {
            return Optional.empty();
        }
        List<String> files = reads.flows().stream()
                .sorted(Comparator.comparingLong(Flow::calls).reversed().thenComparing(Flow::target))
                .map(Flow::target)
                .distinct()
                .collect(Collectors.toList());
        String others = files.size() == 1 ? "" : " and " + Figures.counted(files.size() - 1, "more such file");
        return Optional.of(usage.finding("repeated-kernel-reads", files.get(0), reads)
                .evidence(usage.rate(calls.count(), "call", " on " + files.get(0) + others) + ".")
                .saves(calls.count(), calls.busyNanos(calls.count()))
                .fix(fix)
                .build());
    }
}
