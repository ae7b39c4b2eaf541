package dev.systally.collector.export.prometheus;

import dev.systally.collector.export.Metric;
import dev.systally.collector.export.Reading;
import dev.systally.collector.model.Buckets;
import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes the series in the Prometheus text format. Loads hundreds of classes, so make one only when it is needed. */
public final class Exposition {
    public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final Meters meters = new Meters(registry);
    private final List<MetricSnapshot> inBulk = new ArrayList<>();

    /** The labels of this scrape, by name and value. Making one checks its name, which is slow, and merging does not. */
    private final Map<String, Map<String, Labels>> singleLabels = new HashMap<>();

    public Exposition() {
        registry.register((MultiCollector) () -> new MetricSnapshots(inBulk));
    }

    public synchronized void write(Map<Metric, List<Reading>> readings, OutputStream out) throws IOException {
        try {
            for (Map.Entry<Metric, List<Reading>> each : readings.entrySet()) {
                if (!each.getValue().isEmpty() && !meters.update(each.getKey(), each.getValue())) {
                    inBulk.add(collect(each.getKey(), each.getValue()));
                }
            }
            // The registry's own writer would follow the application's io.prometheus settings.
            PrometheusTextFormatWriter.create().write(out, registry.scrape(), EscapingScheme.ALLOW_UTF8);
        } finally {
            inBulk.clear();
            singleLabels.clear();
        }
    }

    // Loops, since linking a lambda costs the first scrape about a millisecond.
    private MetricSnapshot collect(Metric metric, List<Reading> readings) {
        MetricMetadata metadata = new MetricMetadata(metric.baseName(), metric.help());
        if (metric.isCounter()) {
            List<CounterDataPointSnapshot> points = new ArrayList<>();
            for (Reading reading : readings) {
                points.add(new CounterDataPointSnapshot(reading.value(), labels(reading), null, 0));
            }
            return new CounterSnapshot(metadata, points);
        }
        if (metric.isGauge()) {
            List<GaugeDataPointSnapshot> points = new ArrayList<>();
            for (Reading reading : readings) {
                points.add(new GaugeDataPointSnapshot(reading.value(), labels(reading), null));
            }
            return new GaugeSnapshot(metadata, points);
        }
        List<HistogramDataPointSnapshot> points = new ArrayList<>();
        for (Reading reading : readings) {
            points.add(histogram(reading));
        }
        return new HistogramSnapshot(metadata, points);
    }

    private HistogramDataPointSnapshot histogram(Reading reading) {
        Buckets buckets = reading.buckets();
        double[] bounds = new double[buckets.size()];
        long[] counts = new long[bounds.length];
        for (int i = 0; i < bounds.length; i++) {
            bounds[i] = i == bounds.length - 1 ? Double.POSITIVE_INFINITY : (double) buckets.bound(i);
            counts[i] = buckets.count(i);
        }
        return new HistogramDataPointSnapshot(
                ClassicHistogramBuckets.of(bounds, counts), reading.value(), labels(reading), Exemplars.EMPTY, 0);
    }

    private Labels labels(Reading reading) {
        List<String> names = reading.metric().labels();
        Labels all = Labels.EMPTY;
        for (int i = 0; i < names.size(); i++) {
            all = all.merge(label(names.get(i), reading.values().get(i)));
        }
        return all;
    }

    private Labels label(String name, String value) {
        Map<String, Labels> byValue = singleLabels.computeIfAbsent(name, any -> new HashMap<>());
        Labels label = byValue.get(value);
        if (label == null) {
            label = Labels.of(name, value);
            byValue.put(value, label);
        }
        return label;
    }
}
