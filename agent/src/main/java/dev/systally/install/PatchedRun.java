package dev.systally.install;

import dev.systally.collector.model.ProbeStatus;
import dev.systally.config.Options;
import dev.systally.libc.Libc;
import dev.systally.libc.StackSampler;
import dev.systally.libc.Sweeper;
import dev.systally.libc.SyscallTable;
import dev.systally.libc.UnprovedException;
import dev.systally.probe.LateProbe;
import dev.systally.runtime.count.SampledSite;
import dev.systally.runtime.request.ThreadObserver;
import dev.systally.runtime.tally.Tallies;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The time for which libc is patched: puts the parts of {@code count=all} in place in order, and takes them out again. */
final class PatchedRun {
    /** A block comes free at a sweep, so this bounds how many short-lived threads can be told apart each second. */
    private static final long SWEEP_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    long sinceMillis;

    private final Libc libc;
    private final SyscallTable table = new SyscallTable();
    private final Tallies tallies = new Tallies(table.forLedger());
    private final Sweeper sweeper = new Sweeper(tallies);
    private final StackSampler sampler = new StackSampler();
    private final LateProbe probe;

    private PatchedRun(Libc libc, LateProbe probe) {
        this.libc = libc;
        this.probe = probe;
    }

    /** If it throws, the process is as it was, but for code and memory that nothing uses. */
    static PatchedRun start(Instrumentation instrumentation, Options options) throws IOException, UnprovedException {
        PatchedRun run = new PatchedRun(Libc.prepare(), LateProbe.ofTallies(instrumentation, options, Messages.STDERR));
        try {
            // The tallies hear of the hooks' counts before libc makes any, so that no call is counted by both.
            ThreadObserver.current = run.tallies;
            run.probe.install();
            run.libc.patch();
            run.sinceMillis = System.currentTimeMillis();
            return run;
        } finally {
            if (run.sinceMillis == 0) {
                run.stop();
            }
        }
    }

    synchronized long nanosToNextTick() {
        return sampler.isInRound() ? LOOK_NANOS : SWEEP_NANOS;
    }

    synchronized void tick() {
        sweeper.sweep();
        if (SampledSite.isOn) {
            sampler.look(tallies.all());
        }
    }

    synchronized void settle(boolean last) {
        sweeper.sweep();
        if (last) {
            tallies.giveUpHandOffs();
        }
    }

    synchronized Map<String, Long> callsByName() {
        return table.byName(tallies.totals());
    }

    String libcName() {
        return libc.name();
    }

    List<ProbeStatus> failedProbes() {
        return probe.failure();
    }

    void stop() {
        try {
            libc.restore();
        } catch (IOException | UnprovedException e) {
            Messages.STDERR.accept("libc keeps its patches, which do no harm: " + e.getMessage() + ".");
        } finally {
            ThreadObserver.current = null;
            probe.uninstall();
            tallies.letGo();
        }
    }
}
