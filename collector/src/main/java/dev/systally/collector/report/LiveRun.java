package dev.systally.collector.report;

import dev.systally.collector.finding.FindingLog;
import dev.systally.collector.finding.FindingStatus;
import dev.systally.collector.finding.RecentTraffic;
import dev.systally.collector.model.Snapshot;
import java.util.List;
import java.util.function.Supplier;

/**
 * What must be remembered of a run to report on it as it goes: recent traffic, findings and history. It takes its
 * snapshots under its own lock, so that they come in order.
 */
public final class LiveRun {
    private final Supplier<Snapshot> snapshots;
    private final RecentTraffic recent = new RecentTraffic();
    private final FindingLog findings = new FindingLog();
    private final HistoryRecorder history = new HistoryRecorder();
    private final BatchPeriods batching = new BatchPeriods();
    private volatile long windowMillis;
    private long learntMillis;

    public LiveRun(Supplier<Snapshot> snapshots, long windowMillis) {
        this.snapshots = snapshots;
        this.windowMillis = windowMillis;
    }

    public long windowMillis() {
        return windowMillis;
    }

    public void lookBack(long millis) {
        windowMillis = millis;
    }

    /** Call it at least three times in a window, so that a finding keeps its evidence though nobody has looked. */
    public synchronized void tick() {
        Snapshot now = snapshot();
        judge(recent.window(now, windowMillis));
        history.endStep(now);
    }

    /** Call it before batching changes, with the modes that have been on. */
    public synchronized void endPeriod(List<String> modes) {
        Snapshot now = snapshot();
        batching.end(now, modes);
        findings.learnFrom(recent.period(now));
        judge(recent.window(now, windowMillis));
        history.endPeriod(now);
    }

    /** Call it once batching runs with the new options, with those that differ and the modes that are on. */
    public synchronized void beginPeriod(String options, List<String> modes) {
        Snapshot now = snapshot();
        batching.begin(now, modes);
        recent.beginPeriod(now);
        history.beginPeriod(now, options);
    }

    /** A report whose tables cover the whole run, and whose findings are judged by its recent part. */
    public synchronized Report report() {
        Report report = reportWithoutHistory();
        return report.with(history.upTo(report.snapshot()));
    }

    public synchronized Report reportWithoutHistory() {
        Snapshot now = snapshot();
        Snapshot window = recent.window(now, windowMillis);
        if (Math.abs(now.endMillis() - learntMillis) >= windowMillis && window.seconds() * 1000 >= windowMillis) {
            learntMillis = now.endMillis();
            findings.learnFrom(recent.period(now));
        }
        return new Report(now, window, judge(window), window.startMillis(), History.NONE);
    }

    /** The report at exit, whose findings cover the whole run but for those that a change of batching mended. */
    public synchronized Report finalReport(Snapshot last) {
        Snapshot run = batching.applyTo(last);
        Snapshot period = recent.period(run);
        return new Report(run, run, findings.judgeAtExit(period), period.startMillis(), history.upTo(run));
    }

    private Snapshot snapshot() {
        return batching.applyTo(snapshots.get());
    }

    private List<FindingStatus> judge(Snapshot window) {
        return findings.judge(window, window.endMillis() - window.startMillis() < windowMillis);
    }
}
