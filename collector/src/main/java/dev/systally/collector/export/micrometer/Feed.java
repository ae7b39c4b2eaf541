package dev.systally.collector.export.micrometer;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** Gives one meter its figures. It holds nothing of the application's but that meter, weakly. */
final class Feed {
    /** Null if a filter denied it. */
    @Nullable
    WeakReference<Object> meter;

    @Nullable
    SummaryCounts summary;

    private volatile double value;

    Feed(double value) {
        this.value = value;
    }

    double value() {
        return value;
    }

    /** The value, or a histogram's sum and then its buckets. */
    void set(double[] figures) {
        value = figures[0];
        if (summary != null) {
            summary.set(figures);
        }
    }
}
