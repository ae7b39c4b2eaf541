package dev.systally.collector.export.micrometer;

import dev.systally.collector.model.Buckets;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * The counters inside one {@code DistributionSummary}. Micrometer takes no ready-made histogram, and recording each
 * syscall again would cost more than counting it did. No object is replaced, so the meter works as it was built to.
 */
final class SummaryCounts {
    /** Those that never reset their counts. */
    private static final Set<String> KNOWN =
            Set.of("PrometheusDistributionSummary", "OtlpCumulativeDistributionSummary");

    private final Number count;
    private final DoubleAdder sum;
    private final AtomicLongArray buckets;

    private SummaryCounts(Number count, DoubleAdder sum, AtomicLongArray buckets) {
        this.count = count;
        this.sum = sum;
        this.buckets = buckets;
    }

    /** The bounds to register a summary with. Micrometer refuses 0, so {@link #inside} puts that in afterwards. */
    static double[] bounds(Buckets buckets) {
        double[] bounds = new double[buckets.size() - 1];
        Arrays.setAll(bounds, i -> Math.max(Double.MIN_VALUE, (double) buckets.bound(i)));
        return bounds;
    }

    /** Null if the summary is built in another way, or a filter has changed its buckets. */
    static @Nullable SummaryCounts inside(Object summary, Buckets wanted) {
        if (!KNOWN.contains(summary.getClass().getSimpleName())) {
            return null;
        }
        try {
            Object histogram = MeterApi.read(summary, "histogram");
            Object[] ring = (Object[]) MeterApi.read(histogram, "ringBuffer");
            double[] bounds = (double[]) MeterApi.read(histogram, "buckets");
            Object count = MeterApi.read(summary, "count");
            if (ring.length != 1
                    || !(count instanceof LongAdder || count instanceof AtomicLong)
                    || !Arrays.equals(
                            Arrays.stream(bounds).filter(Double::isFinite).toArray(), bounds(wanted))) {
                return null;
            }
            // Older versions list the bounds from the settings, and look each one up in the histogram.
            Object settings = MeterApi.read(histogram, "distributionStatisticConfig");
            for (double[] copy : List.of(bounds, (double[]) MeterApi.read(settings, "serviceLevelObjectives"))) {
                if (copy[0] == Double.MIN_VALUE) {
                    copy[0] = 0;
                }
            }
            return new SummaryCounts(
                    (Number) count, (DoubleAdder) MeterApi.read(summary, "amount", "total"), (AtomicLongArray)
                            MeterApi.read(ring[0], "values"));
        } catch (ReflectiveOperationException | ClassCastException e) {
            return null;
        }
    }

    /** Takes the sum and then the buckets. */
    void set(double[] figures) {
        long total = (long) Arrays.stream(figures, 1, figures.length).sum();
        if (count instanceof LongAdder) {
            ((LongAdder) count).add(total - count.longValue());
        } else {
            ((AtomicLong) count).set(total);
        }
        sum.add(figures[0] - sum.sum());
        // A summary with no bucket for the rest works that out from its count.
        for (int i = 0; i < buckets.length(); i++) {
            buckets.set(i, (long) figures[1 + i]);
        }
    }
}
