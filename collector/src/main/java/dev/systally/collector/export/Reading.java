package dev.systally.collector.export;

import dev.systally.collector.model.Buckets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** What one set of label values in one metric stood at, at one moment. Immutable. */
public final class Reading {
    private final Metric metric;
    private final List<String> values;
    /** The value, or a histogram's sum and then its buckets. */
    private final long[] figures;

    Reading(Metric metric, List<String> values, long[] figures) {
        this.metric = metric;
        this.values = values;
        this.figures = figures.clone();
    }

    public Metric metric() {
        return metric;
    }

    /** One value for each of the metric's labels, in their order. */
    public List<String> values() {
        return values;
    }

    /** The value, or a histogram's sum, in the metric's unit. */
    public double value() {
        return metric.isInSeconds() ? figures[0] / 1e9 : (double) figures[0];
    }

    /** A histogram's counts. */
    public Buckets buckets() {
        return Objects.requireNonNull(metric.buckets()).withCounts(Arrays.copyOfRange(figures, 1, figures.length));
    }
}
