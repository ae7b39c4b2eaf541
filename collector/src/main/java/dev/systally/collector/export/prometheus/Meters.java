package dev.systally.collector.export.prometheus;

import dev.systally.collector.export.Metric;
import dev.systally.collector.export.Reading;
import io.micrometer.core.instrument.Clock;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.config.PrometheusPropertiesException;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Micrometer's meters for the counters with few series. A meter for each route or target would cost a first scrape too
 * much, and Micrometer takes no ready-made histogram, so {@link Exposition} gives the registry those in bulk.
 */
final class Meters {
    private final @Nullable MeterRegistry registry;

    /** What each meter reads. Micrometer holds it weakly. */
    private final Map<List<?>, double[]> values = new HashMap<>();

    Meters(PrometheusRegistry prometheus) {
        registry = create(prometheus);
    }

    private static @Nullable MeterRegistry create(PrometheusRegistry prometheus) {
        try {
            return new PrometheusMeterRegistry(PrometheusConfig.DEFAULT, prometheus, Clock.SYSTEM);
        } catch (PrometheusPropertiesException e) {
            // The client rejects an io.prometheus setting that it does not know, though that is meant for the
            // application's own copy. Every metric then goes in bulk.
            return null;
        }
    }

    /** Returns false, having done nothing, for a metric that must go in bulk. */
    boolean update(Metric metric, List<Reading> readings) {
        if (registry == null || !metric.isCounter() || metric.hasOpenLabels()) {
            return false;
        }
        for (Reading reading : readings) {
            List<?> key = List.of(metric, reading.values());
            double[] value = values.get(key);
            if (value == null) {
                value = new double[1];
                values.put(key, value);
                FunctionCounter.Builder<double[]> counter = FunctionCounter.builder(
                                metric.baseName(), value, held -> held[0])
                        .description(metric.help());
                for (int i = 0; i < metric.labels().size(); i++) {
                    counter.tag(metric.labels().get(i), reading.values().get(i));
                }
                counter.register(registry);
            }
            value[0] = reading.value();
        }
        return true;
    }
}
