package dev.systally.install;

import dev.systally.collector.model.LibcCalls;
import dev.systally.collector.model.ProbeState;
import dev.systally.collector.model.ProbeStatus;
import dev.systally.collector.model.Snapshot;
import dev.systally.config.Options;
import dev.systally.libc.UnprovedException;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * {@code count=all}, from its start to its stop. Getting ready takes about a second, so that is left to a thread, which
 * then stays to sweep. Until it has finished, or if it refuses, the agent counts as with {@code count=io}.
 */
final class LibcCounting implements Runnable {
    private static final long STOP_SECONDS = 10;

    private final Instrumentation instrumentation;
    private final Options options;
    private final boolean late;
    private final Thread thread = new AgentThreads("libc").newThread(this);

    private volatile boolean stopped;
    private volatile @Nullable PatchedRun run;
    private volatile @Nullable String refusal;

    /** {@code late} is whether the application has already been running. */
    LibcCounting(Instrumentation instrumentation, Options options, boolean late) {
        this.instrumentation = instrumentation;
        this.options = options;
        this.late = late;
    }

    /** Returns false if it has refused. An attach waits for the outcome, so that its command can tell. */
    boolean start() {
        if (late) {
            install();
        }
        if (refusal == null) {
            thread.start();
        }
        return refusal == null;
    }

    @Override
    public void run() {
        if (!late) {
            install();
        }
        PatchedRun started = run;
        while (started != null && !stopped) {
            // An application that interrupts every thread would otherwise leave this one spinning.
            Thread.interrupted();
            LockSupport.parkNanos(started.nanosToNextTick());
            try {
                started.tick();
            } catch (OutOfMemoryError e) {
                // The heap is the application's, and so is the news. The counts wait in their blocks.
            }
        }
    }

    /** A detach that comes meanwhile waits. A snapshot does not, and neither does the exit. */
    private synchronized void install() {
        try {
            if (!stopped) {
                BootClasses.definePackage("dev/systally/runtime/bridge/");
                BootClasses.definePackage("dev/systally/runtime/tally/");
                run = PatchedRun.start(instrumentation, options);
            }
        } catch (UnprovedException e) {
            refuse(String.valueOf(e.getMessage()));
        } catch (IOException | ClassNotFoundException | RuntimeException | LinkageError | VirtualMachineError e) {
            refuse(e.toString());
        }
    }

    private void refuse(String reason) {
        refusal = reason;
        Messages.STDERR.accept("count=all is off: " + reason + ". Counting goes on as with count=io.");
    }

    /** Brings the ledger up to date. Call it before the counters are read. */
    void settle(boolean last) {
        PatchedRun started = run;
        if (started != null) {
            started.settle(last);
        }
    }

    /** Adds what it has counted, and its own state to that of the other probes. */
    void addTo(Snapshot.Builder snapshot, List<ProbeStatus> others) {
        List<ProbeStatus> probes = new ArrayList<>(others);
        PatchedRun started = run;
        String reason = refusal;
        if (started != null) {
            snapshot.libcCalls(new LibcCalls(started.sinceMillis, late, started.callsByName()));
            probes.add(new ProbeStatus(LibcCalls.PROBE, ProbeState.ACTIVE, started.libcName()));
            probes.addAll(started.failedProbes());
        } else if (reason != null) {
            probes.add(new ProbeStatus(LibcCalls.PROBE, ProbeState.UNAVAILABLE, reason));
        } else {
            probes.add(new ProbeStatus(LibcCalls.PROBE, ProbeState.WAITING, "it was still getting ready"));
        }
        snapshot.probes(probes);
    }

    /** Puts libc back as it was. */
    void stop() {
        stopped = true;
        LockSupport.unpark(thread);
        AgentThreads.await(thread, STOP_SECONDS);
        synchronized (this) {
            PatchedRun started = run;
            run = null;
            if (started != null) {
                started.stop();
            }
        }
    }
}
