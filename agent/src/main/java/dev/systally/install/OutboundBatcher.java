package dev.systally.install;

import dev.systally.collector.model.BatchTarget;
import dev.systally.runtime.cure.BatchCounts;
import dev.systally.runtime.cure.outbound.OutboundCure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stops a cure that holds what sockets send. Load it only once its packages are defined: see {@link BootClasses}. */
abstract class OutboundBatcher implements Batcher {
    /** A stop that takes longer than this says why. */
    private static final long QUIET_NANOS = 1_000_000_000L;

    private final String mode;
    private final String awaited;
    private final String failed;
    private volatile @Nullable OutboundCure running;

    /** A stopped run that still intercepts, to tell the application of a failure. */
    private volatile @Nullable OutboundCure leaving;

    /**
     * @param awaited what a slow stop is waiting for
     * @param failed what is said of the peer of a socket whose last flush failed
     */
    OutboundBatcher(String mode, String awaited, String failed) {
        this.mode = mode;
        this.awaited = awaited;
        this.failed = failed;
        BatchCounts.reset(mode);
    }

    final void began(OutboundCure cure) {
        running = cure;
        leaving = null;
    }

    final boolean refuse(String why) {
        Messages.STDERR.accept("batch=" + mode + " is off: " + why);
        return false;
    }

    @Override
    public void stop() {
        OutboundCure cure = running;
        running = null;
        if (cure == null) {
            return;
        }
        if (!cure.drain(QUIET_NANOS)) {
            Messages.STDERR.announce("waiting for " + awaited + ".");
            cure.drain(Long.MAX_VALUE);
        }
        cure.stop();
        int untold = cure.leave();
        if (untold > 0) {
            leaving = cure;
            Messages.STDERR.announce("the peer of " + (untold == 1 ? "a socket" : untold + " sockets") + " " + failed
                    + ". The application has made no call there since.");
        }
    }

    @Override
    public boolean isEmpty() {
        OutboundCure cure = leaving;
        return cure == null || cure.leave() == 0;
    }

    /** Each tick and scrape comes here, which makes it the place for a stopped run to leave. */
    @Override
    public List<BatchTarget> targets() {
        OutboundCure cure = leaving;
        if (cure != null) {
            cure.leave();
        }
        return BatchTargets.read(mode);
    }
}
