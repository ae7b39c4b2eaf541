package dev.systally.collector.finding;

import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.Snapshot;
import java.util.Optional;

/**
 * A finding, and what its calls cost for each unit of work: a request, or outside requests a byte. A rule also falls
 * silent when traffic is thin, so it takes this to tell whether the waste has stopped.
 */
public final class Evidence {
    /** One clean request proves little, since not every request of a route need take the wasteful path. */
    private static final long FEW_REQUESTS = 10;

    private static final long FEW_BYTES = 4096;
    /** With this many requests, a rule that is silent means it. */
    private static final long MANY_REQUESTS = 100;
    /** Less than this in a request is a finding only at a high rate. */
    private static final double WORTH_IT_AT_ANY_RATE = 3;

    final Finding finding;
    final long seenMillis;
    private final RouteId route;
    private final String target;
    private final String batchMode;
    private final String offeredMode;
    private final long work;
    private final double cost;

    Evidence(Finding finding, Spending seen) {
        this.finding = finding;
        seenMillis = seen.snapshot.endMillis();
        route = new RouteId(finding.method(), finding.route());
        target = seen.calls(route, finding.target()).count() > 0 ? finding.target() : "";
        batchMode = seen.snapshot.batchMode();
        offeredMode = offeredMode(finding.batchOption(), seen.workload);
        work = work(seen);
        cost = cost(seen);
    }

    /** What has become of a finding of one report in another that does not have it. */
    public static FindingState stateAfter(Finding finding, Snapshot before, Snapshot after) {
        // Both were made to be compared, so work outside requests that is missing from the second has been removed.
        return new Evidence(finding, new Spending(before))
                .judge(new Spending(after), FindingState.ACTIVE)
                .orElse(finding.requests() > 0 ? FindingState.NO_TRAFFIC : FindingState.GONE);
    }

    private static String offeredMode(String option, Workload workload) {
        for (String mode : option.substring(option.indexOf('=') + 1).split("\\+", -1)) {
            if (!option.isEmpty() && workload.batches().optionAdding(mode).equals(option)) {
                return mode;
            }
        }
        return "";
    }

    /**
     * How clearly a sighting shows the waste. A window that holds both wasteful and mended requests has a mean that no
     * request had, and one with few requests is thrown by those still running: both score low.
     */
    static double clarity(Finding finding) {
        return finding.savedSyscalls() * ((double) finding.savedSyscalls() / Math.max(1, finding.requests()));
    }

    /** The state, given that no rule raised the finding in this traffic. Empty if there is too little of it to tell. */
    Optional<FindingState> judge(Spending now, FindingState last) {
        boolean inRequests = finding.requests() > 0;
        long done = work(now);
        if (done == 0) {
            return Optional.empty();
        }
        boolean batched = !now.workload.batches().modeHolding(finding.target()).isEmpty();
        double saving = (double) finding.savedSyscalls() / Math.max(1, inRequests ? finding.requests() : work);
        if (cost(now) <= cost - Math.min(saving, cost) / 2) {
            boolean enough = done >= (inRequests ? Math.min(work, FEW_REQUESTS) : Math.min(work, FEW_BYTES));
            return enough ? Optional.of(batched ? FindingState.CURED : FindingState.GONE) : Optional.empty();
        }
        if (!inRequests || last == FindingState.GONE) {
            return Optional.empty();
        }
        if (done >= MANY_REQUESTS && !batched) {
            return Optional.of(FindingState.GONE);
        }
        return saving >= WORTH_IT_AT_ANY_RATE ? Optional.of(FindingState.ACTIVE) : Optional.empty();
    }

    /** An option lists the modes that are on already, so one from before a change would undo that change. */
    String batchOption(Spending now) {
        if (now.snapshot.batchMode().equals(batchMode)) {
            return finding.batchOption();
        }
        return offeredMode.isEmpty() ? "" : now.workload.batches().optionAdding(offeredMode);
    }

    private long work(Spending spending) {
        return finding.requests() > 0
                ? spending.workload.requests(route)
                : spending.calls(route, target).bytes();
    }

    private double cost(Spending spending) {
        return (double) spending.calls(route, target).count() / Math.max(1, work(spending));
    }
}
