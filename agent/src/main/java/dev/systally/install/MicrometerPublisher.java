package dev.systally.install;

import dev.systally.collector.export.Metric;
import dev.systally.collector.export.Reading;
import dev.systally.collector.export.micrometer.Outlets;
import dev.systally.probe.micrometer.SeenRegistries;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps the meters in the application's registries fresh: at each tick, and as one of them is exported. */
final class MicrometerPublisher implements Runnable {
    /** From the start of a refresh. The application's scrape goes on after that, with the figures that it finds. */
    private static final long WAIT_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** One scrape passes several hooks, and needs one refresh. */
    private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private static final long WITHDRAW_SECONDS = 5;

    private final Supplier<Map<Metric, List<Reading>>> readings;
    private @Nullable Outlets outlets;
    private @Nullable Refresh latest;

    MicrometerPublisher(Supplier<Map<Metric, List<Reading>>> readings) {
        this.readings = readings;
    }

    void start() {
        SeenRegistries.beforeExport = this;
    }

    void tick() {
        refresh(false);
    }

    /** On the application's thread, before a scrape or a push. */
    @Override
    public void run() {
        Refresh refresh = refresh(true);
        try {
            if (refresh != null) {
                TimeUnit.NANOSECONDS.timedJoin(refresh.thread, refresh.startNanos + WAIT_NANOS - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns the one that is under way or has just ended, if any. */
    private synchronized @Nullable Refresh refresh(boolean exporting) {
        boolean due = latest == null || (!latest.thread.isAlive() && System.nanoTime() - latest.endNanos > FRESH_NANOS);
        try {
            if (due
                    && SeenRegistries.beforeExport == this
                    && !SeenRegistries.all().isEmpty()) {
                if (outlets == null) {
                    outlets = new Outlets(Messages.STDERR);
                }
                latest = new Refresh(outlets, exporting);
                latest.thread.start();
            }
        } catch (OutOfMemoryError e) {
            // No heap or no thread is left. The figures stay as they are.
        }
        return latest;
    }

    /** Takes the meters out again. */
    void stop() {
        SeenRegistries.beforeExport = null;
        Outlets inUse;
        synchronized (this) {
            inUse = outlets;
        }
        if (inUse != null) {
            Thread thread = new AgentThreads("micrometer").newThread(inUse::withdraw);
            thread.start();
            AgentThreads.await(thread, WITHDRAW_SECONDS);
        }
    }

    private final class Refresh implements Runnable {
        final Thread thread = new AgentThreads("micrometer").newThread(this);
        final long startNanos = System.nanoTime();
        volatile long endNanos = startNanos;
        private final Outlets into;
        private final boolean exporting;

        Refresh(Outlets into, boolean exporting) {
            this.into = into;
            this.exporting = exporting;
        }

        @Override
        public void run() {
            try {
                into.publish(SeenRegistries.all(), exporting, readings);
            } catch (OutOfMemoryError e) {
                // The heap is the application's, and so is the news. The next refresh may find room.
            }
            endNanos = System.nanoTime();
        }
    }
}
