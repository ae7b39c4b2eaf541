package dev.systally.collector.export.prometheus;

import dev.systally.collector.finding.Finding;
import dev.systally.collector.model.Buckets;
import dev.systally.collector.model.Snapshot;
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
import io.prometheus.metrics.model.snapshots.MetricMetadata;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes snapshots in the Prometheus text format. Loads hundreds of classes, so make one only when it is needed. */
public final class Exposition {
    public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private final Series series;
    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final Meters meters = new Meters(registry);

    /** The counts at the last {@link #widen}, which stay in the series that they went to. */
    private @Nullable Snapshot kept;

    /** The metrics by route get more series in proportion when {@code mostRoutes} is above its default. */
    public Exposition(int mostRoutes) {
        series = new Series(mostRoutes);
        registry.register((MultiCollector) this::collect);
    }

    public synchronized void write(Snapshot snapshot, List<Finding> findings, OutputStream out) throws IOException {
        update(snapshot, findings);
        series.families().forEach(meters::register);
        // Our own writer: the registry's would follow the application's io.prometheus settings.
        PrometheusTextFormatWriter.create().write(out, registry.scrape(), EscapingScheme.ALLOW_UTF8);
    }

    /** Makes room for more routes. What has left {@code (other)} counts from here, so no counter falls and sums hold. */
    public synchronized void widen(int mostRoutes, Snapshot now) {
        update(now, List.of());
        series.families().forEach(family -> family.widen(mostRoutes));
        kept = now;
    }

    private void update(Snapshot snapshot, List<Finding> findings) {
        series.update(kept == null ? snapshot : snapshot.since(kept), findings);
    }

    private MetricSnapshots collect() {
        List<MetricSnapshot> metrics = new ArrayList<>();
        for (Family family : series.families()) {
            if (!meters.covers(family.metric) && !family.rows().isEmpty()) {
                metrics.add(collect(family));
            }
        }
        return new MetricSnapshots(metrics);
    }

    private static MetricSnapshot collect(Family family) {
        Metric metric = family.metric;
        MetricMetadata metadata = new MetricMetadata(metric.baseName(), metric.help());
        Buckets buckets = metric.buckets();
        if (buckets != null) {
            double[] bounds = bounds(buckets);
            return new HistogramSnapshot(metadata, points(family, row -> {
                ClassicHistogramBuckets counts = ClassicHistogramBuckets.of(bounds, row.bucketCounts());
                return new HistogramDataPointSnapshot(counts, metric.read(row), row.labels, Exemplars.EMPTY, 0);
            }));
        }
        if (metric.isCounter()) {
            return new CounterSnapshot(
                    metadata,
                    points(family, row -> new CounterDataPointSnapshot(metric.read(row), row.labels, null, 0)));
        }
        return new GaugeSnapshot(metadata, points(family, row -> new GaugeDataPointSnapshot(1, row.labels, null)));
    }

    private static <T> List<T> points(Family family, Function<Row, T> point) {
        List<T> points = new ArrayList<>(family.rows().size());
        for (Row row : family.rows()) {
            points.add(point.apply(row));
        }
        return points;
    }

    private static double[] bounds(Buckets buckets) {
        double[] bounds = new double[buckets.size()];
        for (int i = 0; i < bounds.length; i++) {
            bounds[i] = i == bounds.length - 1 ? Double.POSITIVE_INFINITY : (double) buckets.bound(i);
        }
        return bounds;
    }
}
