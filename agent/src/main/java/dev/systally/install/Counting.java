package dev.systally.install;

import dev.systally.collector.model.ProbeStatus;
import dev.systally.collector.model.Snapshot;
import dev.systally.config.Options;
import dev.systally.probe.Probes;
import dev.systally.probe.constant.Constants;
import dev.systally.probe.http.AbandonedRequests;
import dev.systally.runtime.count.Cells;
import dev.systally.runtime.exchange.ExchangeCell;
import dev.systally.runtime.fd.Descriptors;
import dev.systally.runtime.label.Routes;
import dev.systally.runtime.request.BusyThreads;
import dev.systally.runtime.request.Probation;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Counting, from its start to its stop. Whichever thread calls these must be working for the agent. */
final class Counting {
    private final Probes probes;
    private final Constants constants;
    private final long startMillis = System.currentTimeMillis();
    private final String version;
    private @Nullable LibcCounting libc;
    private KernelTotals atStart = KernelTotals.UNKNOWN;

    private Counting(Probes probes, Constants constants) throws IOException {
        this.probes = probes;
        this.constants = constants;
        try (InputStream in = Counting.class.getResourceAsStream("/dev/systally/version.txt")) {
            version = new String(in.readAllBytes(), StandardCharsets.UTF_8).trim();
        }
    }

    /** Starts from zero. {@code late} is whether the application has already been running. */
    static Counting start(
            Instrumentation instrumentation, Options options, String jar, boolean late, Consumer<String> messages)
            throws IOException {
        Counting counting =
                new Counting(new Probes(instrumentation, options, messages), new Constants(instrumentation));
        Cells.reset();
        ExchangeCell.reset();
        Descriptors.reset(jar);
        counting.change(options);
        boolean started = false;
        try {
            counting.constants.install(late);
            counting.probes.install(jar);
            if (late) {
                OpenSockets.learn();
            }
            started = true;
        } finally {
            if (!started) {
                counting.stop();
            }
        }
        counting.atStart = KernelTotals.read();
        counting.libc = options.countsAll() ? new LibcCounting(instrumentation, options, late) : null;
        return counting;
    }

    /** Starts {@code count=all}, if it is asked for, and returns false if it has refused. It is the last step of a start. */
    boolean startInLibc() {
        return libc == null || libc.start();
    }

    /** Takes the options that can change while counting goes on. */
    void change(Options options) {
        Routes.configure(options.routes(), options.routesExclude(), options.routesMax());
        Constants.learnFrom(options);
        probes.debugTo(options.debug() ? Messages.STDERR::announce : null);
    }

    /** Tells of what hooks and probes have thrown since the last time. */
    void tellFaults() {
        probes.readFaults();
    }

    String version() {
        return version;
    }

    /** Whether every native call is being hooked. Batching is safe only then. */
    boolean seesEveryCall() {
        return probes.seesEveryCall();
    }

    /** Everything counted so far, for the caller to add batching's figures to. */
    Snapshot.Builder snapshot() {
        if (libc != null) {
            libc.settle(false);
        }
        probes.catchUp();
        AbandonedRequests.sweep(false);
        Descriptors.sweep(false);
        Probation.sweep();
        BusyThreads.sweep();
        return read();
    }

    /** The same, with the calls that are still waiting for their request or route. */
    Snapshot.Builder finalSnapshot() {
        if (libc != null) {
            libc.settle(true);
        }
        AbandonedRequests.sweep(true);
        Descriptors.sweep(true);
        Probation.sweep();
        probes.failUnseenMethods();
        return read();
    }

    private Snapshot.Builder read() {
        List<ProbeStatus> states = probes.status();
        Snapshot.Builder snapshot = Snapshot.builder()
                .startMillis(startMillis)
                .endMillis(System.currentTimeMillis())
                .pid(ProcessHandle.current().pid())
                .version(version)
                .javaVersion(System.getProperty("java.version", ""))
                .probes(states)
                .hookFaults(probes.faultCount());
        if (libc != null) {
            libc.addTo(snapshot, states);
        }
        KernelTotals.read().addSince(atStart, snapshot);
        return Counters.addTo(snapshot);
    }

    void stop() {
        if (libc != null) {
            libc.stop();
        }
        constants.uninstall();
        probes.uninstall();
        AbandonedRequests.sweep(true);
        Probation.sweep();
        Descriptors.reset("");
        BusyThreads.sweep();
    }
}
