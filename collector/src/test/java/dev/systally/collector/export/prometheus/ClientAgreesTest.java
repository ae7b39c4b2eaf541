package dev.systally.collector.export.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.export.Metric;
import dev.systally.collector.export.Reading;
import dev.systally.collector.export.Series;
import dev.systally.collector.model.Buckets;
import dev.systally.collector.model.Direction;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.RouteStats;
import dev.systally.collector.model.Snapshot;
import dev.systally.collector.term.Kind;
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
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

/** The Prometheus client is the witness for the text. */
class ClientAgreesTest {
    @Property(seed = "1", tries = 100)
    void onEveryByte(
            @ForAll @Size(max = 8)
                    List<
                                    @StringLength(max = 4)
                                    @Chars({'a', 'B', '"', '\\', '\n', '\t', 'é', '\ud83d', '\ude00'}) String>
                            names,
            @ForAll @LongRange(min = 1, max = 1L << 50) long calls)
            throws IOException {
        List<Flow> flows = new ArrayList<>();
        List<RouteStats> routes = new ArrayList<>();
        for (String name : names) {
            RouteId route = new RouteId(name.length() % 2 == 0 ? "GET" : "", "/" + name);
            flows.add(Flow.builder(route, name, Kind.FILE, "write")
                    .direction(Direction.WRITE)
                    .calls(calls)
                    .nanos(calls)
                    .bytes(calls * name.length())
                    .sizes(Buckets.CALL_SIZES.observe(name.length(), calls))
                    .build());
            routes.add(new RouteStats(route, 1, calls, Buckets.REQUEST_SYSCALLS.observe(calls, 1), false));
        }
        Map<Metric, List<Reading>> readings = new Series(200)
                .read(Snapshot.builder().flows(flows).routes(routes).build(), List.of());
        List<MetricSnapshot> metrics = new ArrayList<>();
        readings.forEach((metric, its) -> metrics.add(collect(metric, its)));
        ByteArrayOutputStream clients = new ByteArrayOutputStream();
        ByteArrayOutputStream ours = new ByteArrayOutputStream();

        PrometheusTextFormatWriter.create().write(clients, new MetricSnapshots(metrics), EscapingScheme.ALLOW_UTF8);
        Exposition.write(readings, ours);

        assertThat(ours.toString(UTF_8)).isEqualTo(clients.toString(UTF_8));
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
        return new HistogramSnapshot(metadata, each(readings, ClientAgreesTest::histogram));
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
