package dev.systally.collector.export.prometheus;

import dev.systally.collector.export.Metric;
import dev.systally.collector.export.Reading;
import dev.systally.collector.model.Buckets;
import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Exemplars;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricMetadata;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Writes the series in the Prometheus text format. */
public final class Exposition {
    public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private Exposition() {}

    public static void write(Map<Metric, List<Reading>> readings, OutputStream out) throws IOException {
        List<MetricSnapshot> metrics = new ArrayList<>();
        readings.forEach((metric, its) -> metrics.add(collect(metric, its)));
        // Our own writer: a registry's would follow the application's io.prometheus settings.
        PrometheusTextFormatWriter.create().write(out, new MetricSnapshots(metrics), EscapingScheme.ALLOW_UTF8);
    }

    private static MetricSnapshot collect(Metric metric, List<Reading> readings) {
        MetricMetadata metadata = new MetricMetadata(metric.baseName(), metric.help());
        if (metric.isCounter()) {
            return new CounterSnapshot(
                    metadata,
                    each(
                            readings,
                            (reading, labels) -> new CounterDataPointSnapshot(reading.value(), labels, null, 0)));
        }
        if (metric.isGauge()) {
            return new GaugeSnapshot(
                    metadata,
                    each(readings, (reading, labels) -> new GaugeDataPointSnapshot(reading.value(), labels, null)));
        }
        return new HistogramSnapshot(metadata, each(readings, Exposition::histogram));
    }

    private static HistogramDataPointSnapshot histogram(Reading reading, Labels labels) {
        Buckets buckets = reading.buckets();
        double[] bounds = new double[buckets.size()];
        long[] counts = new long[bounds.length];
        for (int i = 0; i < bounds.length; i++) {
            bounds[i] = i == bounds.length - 1 ? Double.POSITIVE_INFINITY : (double) buckets.bound(i);
            counts[i] = buckets.count(i);
        }
        return new HistogramDataPointSnapshot(
                ClassicHistogramBuckets.of(bounds, counts), reading.value(), labels, Exemplars.EMPTY, 0);
    }

    private static <T> List<T> each(List<Reading> readings, BiFunction<Reading, Labels, T> convert) {
        List<T> converted = new ArrayList<>(readings.size());
        for (Reading reading : readings) {
            converted.add(convert.apply(reading, Labels.of(reading.metric().labels(), reading.values())));
        }
        return converted;
    }
}
