package dev.systally.tests.otlp;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Metrics.Series;
import io.opentelemetry.proto.collector.metrics.v1.ExportMetricsServiceRequest;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.metrics.v1.AggregationTemporality;
import io.opentelemetry.proto.metrics.v1.HistogramDataPoint;
import io.opentelemetry.proto.metrics.v1.Metric;
import io.opentelemetry.proto.metrics.v1.NumberDataPoint;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPInputStream;

/** An OTLP/HTTP receiver on loopback, which decodes with OpenTelemetry's own protobuf classes. */
final class Receiver implements AutoCloseable {
    final List<Push> pushes = new CopyOnWriteArrayList<>();
    volatile int status = 200;

    private final HttpServer server;

    Receiver(HttpServer unbound) throws IOException {
        server = unbound;
        server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::take);
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    Push last() {
        return pushes.get(pushes.size() - 1);
    }

    /** A refusal repeats the request's headers, as some servers' do. */
    private void take(HttpExchange exchange) throws IOException {
        Headers headers = exchange.getRequestHeaders();
        InputStream body = exchange.getRequestBody();
        body = "gzip".equals(headers.getFirst("Content-Encoding")) ? new GZIPInputStream(body) : body;
        int answer = status;
        pushes.add(new Push(exchange.getRequestURI().toString(), headers, ExportMetricsServiceRequest.parseFrom(body)));
        exchange.getResponseHeaders().add("Seen", String.valueOf(headers.get("Api-Key")));
        exchange.sendResponseHeaders(answer, -1);
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    record Push(String path, Headers headers, ExportMetricsServiceRequest request) {
        private static final AggregationTemporality CUMULATIVE =
                AggregationTemporality.AGGREGATION_TEMPORALITY_CUMULATIVE;

        Map<String, String> resource() {
            return labels(request.getResourceMetrics(0).getResource().getAttributesList());
        }

        List<Metric> all() {
            return request.getResourceMetricsList().stream()
                    .flatMap(resource -> resource.getScopeMetricsList().stream())
                    .flatMap(scope -> scope.getMetricsList().stream())
                    .toList();
        }

        /** Under the names that OpenTelemetry's rules for Prometheus give to metrics with no unit. */
        Metrics metrics() {
            List<Series> series = new ArrayList<>();
            for (Metric metric : all()) {
                assertThat(metric.getUnit()).isEmpty();
                String name = metric.getName().replace('.', '_');
                for (NumberDataPoint point : metric.getGauge().getDataPointsList()) {
                    series.add(new Series(name, labels(point.getAttributesList()), point.getAsDouble()));
                }
                for (NumberDataPoint point : metric.getSum().getDataPointsList()) {
                    assertThat(metric.getSum().getIsMonotonic()).isTrue();
                    assertThat(metric.getSum().getAggregationTemporality()).isEqualTo(CUMULATIVE);
                    series.add(new Series(name + "_total", labels(point.getAttributesList()), point.getAsDouble()));
                }
                for (HistogramDataPoint point : metric.getHistogram().getDataPointsList()) {
                    assertThat(metric.getHistogram().getAggregationTemporality())
                            .isEqualTo(CUMULATIVE);
                    addHistogram(name, point, series);
                }
            }
            return new Metrics(request.toString(), series);
        }

        private static void addHistogram(String name, HistogramDataPoint point, List<Series> series) {
            long below = 0;
            for (int i = 0; i < point.getBucketCountsCount(); i++) {
                Map<String, String> labels = labels(point.getAttributesList());
                labels.put("le", i < point.getExplicitBoundsCount() ? "" + point.getExplicitBounds(i) : "+Inf");
                below += point.getBucketCounts(i);
                series.add(new Series(name + "_bucket", labels, (double) below));
            }
            series.add(new Series(name + "_count", labels(point.getAttributesList()), (double) point.getCount()));
            series.add(new Series(name + "_sum", labels(point.getAttributesList()), point.getSum()));
        }

        private static Map<String, String> labels(List<KeyValue> attributes) {
            Map<String, String> labels = new TreeMap<>();
            attributes.forEach(one -> labels.put(one.getKey(), one.getValue().getStringValue()));
            return labels;
        }
    }
}
