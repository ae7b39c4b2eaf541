package dev.systally.install;

import dev.systally.config.Options;
import dev.systally.probe.jdk.EarlierNativeCode;
import dev.systally.runtime.cure.BatchCounts;
import dev.systally.runtime.cure.socket.SocketCure;
import dev.systally.runtime.cure.socket.SocketKernel;
import java.io.IOException;

/** Starts and stops {@code batch=sockets}. Load it only once its packages are defined: see {@link BootClasses}. */
final class SocketBatcher extends OutboundBatcher {
    private static final String BRIDGE = "sun/nio/ch/SystallySockets";

    private final int slot;

    SocketBatcher(int slot) {
        super(
                BatchCounts.SOCKETS,
                "the peer of a socket to read the bytes that were held for it",
                "had gone when held bytes were sent");
        this.slot = slot;
    }

    @Override
    public boolean start(Options options) throws IOException, ClassNotFoundException {
        // The socket code relies on Linux's rule for when a socket is writable, and on iovecs of 64-bit words.
        if (!"Linux".equals(System.getProperty("os.name")) || !"64".equals(System.getProperty("sun.arch.data.model"))) {
            return refuse("it needs a 64-bit JVM on Linux.");
        }
        BootClasses.definePackage(BRIDGE);
        String missing = BridgeCheck.missingFor(BRIDGE);
        boolean signalsByThread = BridgeCheck.missingFor(BRIDGE + "$ById") != null;
        if (missing == null && signalsByThread) {
            missing = BridgeCheck.missingFor(BRIDGE + "$ByThread");
        }
        if (missing != null) {
            return refuse("it needs " + missing + ", which is not what it expects in JDK " + Runtime.version() + ".");
        }
        EarlierNativeCode.learn();
        SocketCure cure = new SocketCure(slot, BatchOptions.settings(options), SocketKernel.real(signalsByThread));
        cure.start(new AgentThreads("socket-timer"), new AgentThreads("socket-watchdog"));
        began(cure);
        return true;
    }
}
