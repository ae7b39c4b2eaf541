package dev.systally.collector.finding;

import dev.systally.collector.model.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The findings of a run, each with its clearest evidence and what has become of it. Not thread-safe. */
public final class FindingLog {
    /** Those that a rule has just raised come first, since their costs cover the same time. */
    private static final Comparator<Entry> ORDER = Comparator.comparing((Entry entry) -> entry.state)
            .thenComparing(entry -> entry.raised == null)
            .thenComparing(Entry::shown, Findings.COSTLIEST_FIRST);

    private final Map<List<String>, Entry> entries = new LinkedHashMap<>();

    /**
     * Judges every finding by recent traffic. Returns at most {@link Findings#MAX} that are active, and as many others.
     *
     * @param cutShort whether the window is too young, after a change of options, for silence to mean anything
     */
    public List<FindingStatus> judge(Snapshot window, boolean cutShort) {
        return judge(window, entry -> cutShort && entry.state == FindingState.ACTIVE);
    }

    /**
     * Judges every finding by all the traffic since batching last changed, for a report that covers the whole run.
     * Whatever that has not shown to be mended is active.
     */
    public List<FindingStatus> judgeAtExit(Snapshot period) {
        // A burst that only a window raised would make the report depend on when the ticks fell.
        entries.values().removeIf(entry -> entry.firstSeenMillis > period.startMillis());
        return judge(period, entry -> true);
    }

    private List<FindingStatus> judge(Snapshot window, Predicate<Entry> staysActive) {
        List<Finding> found = Findings.all(window);
        if (found.isEmpty() && entries.isEmpty()) {
            return List.of();
        }
        Spending now = new Spending(window);
        entries.values().forEach(entry -> entry.raised = null);
        for (int i = 0; i < found.size(); i++) {
            Finding finding = found.get(i);
            Entry entry = i < Findings.MAX ? entry(finding, now) : entries.get(cause(finding));
            if (entry != null) {
                entry.raise(finding, now);
            }
        }
        for (Entry entry : entries.values()) {
            if (entry.raised == null) {
                entry.judge(now, staysActive.test(entry));
            }
        }
        List<Entry> kept = Stream.concat(first(true), first(false)).collect(Collectors.toList());
        entries.clear();
        List<FindingStatus> statuses = new ArrayList<>();
        for (Entry entry : kept) {
            entries.put(cause(entry.shown()), entry);
            statuses.add(entry.status(now));
        }
        return statuses;
    }

    /** Adds the waste that is too slow for any window to raise, and shows only over a longer time. */
    public void learnFrom(Snapshot period) {
        Spending spending = new Spending(period);
        Findings.in(period).forEach(finding -> entry(finding, spending));
    }

    private Entry entry(Finding finding, Spending seen) {
        return entries.computeIfAbsent(cause(finding), any -> new Entry(new Evidence(finding, seen)));
    }

    private Stream<Entry> first(boolean active) {
        return entries.values().stream()
                .filter(entry -> active == (entry.state == FindingState.ACTIVE))
                .sorted(ORDER)
                .limit(Findings.MAX);
    }

    private static List<String> cause(Finding finding) {
        return List.of(finding.name(), finding.routeLabel(), finding.target());
    }

    private static final class Entry {
        final long firstSeenMillis;
        Evidence evidence;
        FindingState state = FindingState.NO_TRAFFIC;
        String curedBy = "";

        @Nullable
        Finding raised;

        Entry(Evidence evidence) {
            this.evidence = evidence;
            firstSeenMillis = evidence.seenMillis;
        }

        void raise(Finding finding, Spending now) {
            raised = finding;
            state = FindingState.ACTIVE;
            if (Evidence.clarity(finding) > Evidence.clarity(evidence.finding)) {
                evidence = new Evidence(finding, now);
            }
        }

        void judge(Spending now, boolean staysActive) {
            Optional<FindingState> shown = evidence.judge(now, state);
            if (shown.isPresent()) {
                state = shown.get();
                curedBy = now.workload.batches().modeHolding(evidence.finding.target());
            } else if (!state.isMended() || (state == FindingState.CURED && isOff(curedBy, now))) {
                state = staysActive ? FindingState.ACTIVE : FindingState.NO_TRAFFIC;
            }
        }

        private static boolean isOff(String mode, Spending now) {
            return !now.workload.batches().optionAdding(mode).isEmpty();
        }

        Finding shown() {
            return raised == null ? evidence.finding : raised;
        }

        FindingStatus status(Spending now) {
            return raised == null
                    ? new FindingStatus(evidence.finding, state, evidence.seenMillis, evidence.batchOption(now))
                    : FindingStatus.active(raised, now.snapshot.endMillis());
        }
    }
}
