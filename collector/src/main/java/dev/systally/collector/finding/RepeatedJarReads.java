package dev.systally.collector.finding;

import dev.systally.collector.model.Direction;
import java.util.Optional;

/** A route goes back to the class path's jars in request after request, with no class to load. */
final class RepeatedJarReads implements FindingRule {
    private static final String FIX = "Read the resource once and keep it. A factory's `newInstance` and"
            + " `ServiceLoader.load` search the jars each time, so keep what they return.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        if (!isAbout(usage)) {
            return Optional.empty();
        }
        Calls calls = usage.calls();
        long saved = calls.count() + lookups(usage);
        Calls culprits = calls.where(flow -> flow.direction() == Direction.READ);
        return Optional.of(usage.finding("repeated-jar-reads", culprits.count() > 0 ? culprits : calls)
                .evidence(usage.rate(saved, "call", " on jars") + ", with no class to load.")
                .saves(saved, calls.busyNanos(saved))
                .fix(KnownFixes.or(FIX, "repeated-jar-reads", calls))
                .build());
    }

    private static boolean isAbout(Usage usage) {
        return usage.target().equals(ClassLoading.RECURRING)
                && usage.requests() >= Usage.MIN_RECURRENCES
                && usage.matters(usage.calls().count());
    }

    /** The route's lookups by path that this finding accounts for: the JDK looks a jar up each time that it opens it. */
    static long lookups(Usage ofRoute) {
        if (ofRoute.ofSameRoute().stream().noneMatch(RepeatedJarReads::isAbout)) {
            return 0;
        }
        return ofRoute.ofRoute(flow -> flow.target().isEmpty() && flow.syscall().equals("stat"))
                .from(site -> String.valueOf(site.examplePath()).endsWith(".jar"));
    }
}
