package dev.systally.install;

import dev.systally.collector.model.BatchTarget;
import dev.systally.config.Options;
import dev.systally.probe.jdk.EarlierNativeCode;
import dev.systally.runtime.cure.BatchCounts;
import dev.systally.runtime.cure.socket.SocketCure;
import dev.systally.runtime.cure.socket.SocketKernel;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts and stops {@code batch=sockets}. Load it only once its packages are defined: see {@link Boot}. */
final class SocketBatcher implements Batcher {
    private static final String BRIDGE = "sun/nio/ch/SystallySockets";

    /** A stop that takes longer than this says why. */
    private static final long QUIET_NANOS = 1_000_000_000L;

    private final int slot;
    private @Nullable SocketCure running;

    /** A stopped run that still intercepts, to tell the application of a failure. */
    private volatile @Nullable SocketCure leaving;

    SocketBatcher(int slot) {
        this.slot = slot;
        BatchCounts.reset(BatchCounts.SOCKETS);
    }

    @Override
    public boolean start(Options options) throws IOException, ClassNotFoundException {
        // The socket code relies on Linux's rule for when a socket is writable, and on iovecs of 64-bit words.
        if (!"Linux".equals(System.getProperty("os.name")) || !"64".equals(System.getProperty("sun.arch.data.model"))) {
            return refuse("it needs a 64-bit JVM on Linux.");
        }
        Boot.definePackage(BRIDGE);
        String missing = BridgeCheck.missingFor(BRIDGE);
        boolean signalsByThread = BridgeCheck.missingFor(BRIDGE + "$ById") != null;
        if (missing == null && signalsByThread) {
            missing = BridgeCheck.missingFor(BRIDGE + "$ByThread");
        }
        if (missing != null) {
            return refuse("it needs " + missing + ", which is not what it expects in JDK " + Runtime.version() + ".");
        }
        EarlierNativeCode.learn();
        SocketCure cure = new SocketCure(
                slot,
                SocketKernel.real(signalsByThread),
                options.batchSocketDelayNanos(),
                options.batchSize(),
                options.batchTargets(),
                options.namesBatchTargets());
        cure.start(new AgentThreads("socket-timer"), new AgentThreads("socket-watchdog"));
        running = cure;
        leaving = null;
        return true;
    }

    private static boolean refuse(String why) {
        Messages.STDERR.accept("batch=sockets is off: " + why);
        return false;
    }

    @Override
    public void stop() {
        SocketCure cure = running;
        running = null;
        if (cure == null) {
            return;
        }
        if (!cure.drain(QUIET_NANOS)) {
            Messages.STDERR.announce("waiting for the peer of a socket to read the bytes that were held for it.");
            cure.drain(Long.MAX_VALUE);
        }
        cure.stop();
        int untold = cure.leave();
        if (untold > 0) {
            leaving = cure;
            Messages.STDERR.announce("the peer of " + (untold == 1 ? "a socket" : untold + " sockets")
                    + " had gone when held bytes were sent. The application has made no call there since.");
        }
    }

    @Override
    public boolean isEmpty() {
        SocketCure cure = leaving;
        return cure == null || cure.leave() == 0;
    }

    /** Each tick and scrape comes here, which makes it the place for a stopped run to leave. */
    @Override
    public List<BatchTarget> targets() {
        SocketCure cure = leaving;
        if (cure != null) {
            cure.leave();
        }
        return BatchTargets.read(BatchCounts.SOCKETS);
    }
}
