package dev.systally.install;

import dev.systally.config.Options;
import dev.systally.libc.BridgeLibrary;
import dev.systally.libc.UnprovedException;
import dev.systally.probe.jdk.EarlierNativeCode;
import dev.systally.runtime.cure.BatchCounts;
import dev.systally.runtime.cure.datagram.BridgedKernel;
import dev.systally.runtime.cure.datagram.DatagramCure;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Starts and stops {@code batch=datagrams}. Writing its native library takes a while, so a thread does that beside the
 * application, whose datagrams go straight out meanwhile. Load it only once its packages are defined: see {@link BootClasses}.
 */
final class DatagramBatcher extends OutboundBatcher {
    private static final long LONGEST_START_SECONDS = 20;

    private final int slot;
    private volatile @Nullable Thread starter;
    private volatile boolean failed;

    DatagramBatcher(int slot) {
        super(BatchCounts.DATAGRAMS, "room to send the datagrams that were held", "refused held datagrams");
        this.slot = slot;
    }

    @Override
    public boolean start(Options options) {
        failed = false;
        Thread thread = new AgentThreads("datagram-start").newThread(new Runnable() {
            @Override
            public void run() {
                failed = !load(options);
            }
        });
        starter = thread;
        thread.start();
        return true;
    }

    private boolean load(Options options) {
        try {
            BootClasses.definePackage("dev/systally/runtime/bridge/");
            BridgeLibrary.load();
            BridgedKernel kernel = new BridgedKernel();
            if (!kernel.canSend()) {
                return refuse("this process is not allowed to call sendmmsg.");
            }
            begin(options, kernel);
            return true;
        } catch (UnprovedException e) {
            return refuse(e.getMessage() + ".");
        } catch (IOException | ClassNotFoundException | RuntimeException | LinkageError | VirtualMachineError e) {
            return refuse(e + ".");
        }
    }

    /** It does nothing if a stop has given up waiting for it. */
    private synchronized void begin(Options options, BridgedKernel kernel) {
        if (starter == Thread.currentThread()) {
            EarlierNativeCode.learn();
            DatagramCure cure = new DatagramCure(slot, BatchOptions.settings(options), kernel);
            cure.start(new AgentThreads("datagram-timer"));
            began(cure);
        }
    }

    @Override
    public void awaitStart() {
        Thread thread = starter;
        if (thread != null) {
            AgentThreads.await(thread, LONGEST_START_SECONDS);
        }
    }

    @Override
    public boolean hasFailedToStart() {
        return failed;
    }

    /** An exit in the middle of the start would leave the library's temporary folder behind. */
    @Override
    public void stop() {
        awaitStart();
        synchronized (this) {
            starter = null;
        }
        super.stop();
    }
}
