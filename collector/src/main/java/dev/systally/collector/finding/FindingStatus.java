package dev.systally.collector.finding;

import dev.systally.collector.model.Snapshot;
import java.util.List;
import java.util.stream.Collectors;

/** A finding as it was last clearly seen, and what has become of it. */
public final class FindingStatus {
    private final Finding finding;
    private final FindingState state;
    private final long seenMillis;
    private final String batchOption;

    public FindingStatus(Finding finding, FindingState state, long seenMillis, String batchOption) {
        this.finding = finding;
        this.state = state;
        this.seenMillis = seenMillis;
        this.batchOption = batchOption;
    }

    public static FindingStatus active(Finding finding, long seenMillis) {
        return new FindingStatus(finding, FindingState.ACTIVE, seenMillis, finding.batchOption());
    }

    /** What is wasteful in all the time that the snapshot covers. */
    public static List<FindingStatus> in(Snapshot snapshot) {
        return Findings.in(snapshot).stream()
                .map(finding -> active(finding, snapshot.endMillis()))
                .collect(Collectors.toList());
    }

    public Finding finding() {
        return finding;
    }

    public FindingState state() {
        return state;
    }

    public boolean isActive() {
        return state == FindingState.ACTIVE;
    }

    /** The end of the time that the evidence covers; 0 if that is not known. */
    public long seenMillis() {
        return seenMillis;
    }

    /** The finding's own, brought up to date with the modes that are on. */
    public String batchOption() {
        return batchOption;
    }
}
