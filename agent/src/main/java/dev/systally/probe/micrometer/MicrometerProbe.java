package dev.systally.probe.micrometer;

import dev.systally.config.Options;
import dev.systally.probe.Probe;
import dev.systally.runtime.hook.Advice;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/** Meets each registry as it is used, which works after an attach too, and hears when one is about to be exported. */
public final class MicrometerProbe extends Probe {
    private static final String REGISTRY = "io/micrometer/core/instrument/MeterRegistry";
    private static final String PUSH_REGISTRY = "io/micrometer/core/instrument/push/PushMeterRegistry";
    private static final String OLD_PAGE = "io/prometheus/client/CollectorRegistry";

    @Override
    protected void setUp(Options options) {
        tapIfShipped(new Use(), Point.method(REGISTRY, "getOrCreateMeter"), Point.method(REGISTRY, "getMeters"));
        tapIfPresent(
                new Export(true),
                Point.method("io/micrometer/prometheusmetrics/PrometheusMeterRegistry", "scrape"),
                Point.method("io/micrometer/prometheus/PrometheusMeterRegistry", "scrape"),
                Point.method(PUSH_REGISTRY, "publishSafelyOrSkipIfInProgress"),
                Point.method(PUSH_REGISTRY, "publishSafely"));
        // Actuator goes straight to the Prometheus client.
        tapIfPresent(
                new Export(false),
                Point.method("io/prometheus/metrics/model/registry/PrometheusRegistry", "scrape"),
                Point.method(OLD_PAGE, "metricFamilySamples"),
                Point.method(OLD_PAGE, "filteredMetricFamilySamples"));
    }

    private static final class Use extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object registry, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            SeenRegistries.add(registry);
            return null;
        }
    }

    private static final class Export extends Advice {
        private final boolean onRegistry;

        Export(boolean onRegistry) {
            this.onRegistry = onRegistry;
        }

        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            if (onRegistry) {
                SeenRegistries.add(self);
            }
            Runnable refresh = SeenRegistries.beforeExport;
            if (refresh != null) {
                refresh.run();
            }
            return null;
        }
    }
}
