package dev.systally.collector.export.otlp;

import dev.systally.collector.export.Metric;
import dev.systally.collector.export.Reading;
import dev.systally.collector.export.micrometer.Outlet;
import io.micrometer.core.instrument.Clock;
import io.micrometer.registry.otlp.OtlpConfig;
import io.micrometer.registry.otlp.OtlpMeterRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the body of one push, with a registry that lives no longer: it has no thread, and sends nothing itself. */
public final class OtlpEncoder {
    private OtlpEncoder() {}

    /** {@code startMillis} is when the counters stood at zero. */
    public static byte[] encode(Map<Metric, List<Reading>> readings, Map<String, String> resource, long startMillis)
            throws IOException {
        Setup setup = new Setup(resource, startMillis);
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        // Protobuf reads messages that follow each other as one.
        OtlpMeterRegistry registry = OtlpMeterRegistry.builder(setup)
                .clock(setup)
                .metricsSender(request -> body.write(request.getMetricsData()))
                .build();
        Outlet outlet = new Outlet();
        try {
            outlet.publish(registry, readings);
            setup.filled = true;
            registry.close();
        } catch (ReflectiveOperationException e) {
            throw new IOException("the metrics could not be encoded: " + e, e);
        } finally {
            // The meters hold their figures only weakly.
            Reference.reachabilityFence(outlet);
        }
        if (body.size() == 0) {
            throw new IOException("the metrics could not be encoded");
        }
        return body.toByteArray();
    }

    /** A registry that is enabled only once it is filled starts no timer, and publishes as it is closed. */
    private static final class Setup implements OtlpConfig, Clock {
        /** All that Micrometer would otherwise take from the environment, where it throws at what it does not know. */
        private static final Map<String, String> FIXED = Map.of(
                "otlp.step", "1m",
                "otlp.aggregationTemporality", "CUMULATIVE",
                "otlp.compressionMode", "NONE",
                "otlp.histogramFlavor", "EXPLICIT_BUCKET_HISTOGRAM",
                "otlp.publishMaxGaugeForHistograms", "false",
                "otlp.headers", "");

        private final Map<String, String> resource;
        private final long startMillis;
        private final long nowMillis = System.currentTimeMillis();
        boolean filled;

        Setup(Map<String, String> resource, long startMillis) {
            this.resource = resource;
            this.startMillis = startMillis;
        }

        @Override
        public @Nullable String get(String key) {
            return FIXED.get(key);
        }

        @Override
        public boolean enabled() {
            return filled;
        }

        /** Nothing is sent here. The real one is kept from a library that logs it. */
        @Override
        public String url() {
            return "http://localhost/";
        }

        @Override
        public Map<String, String> resourceAttributes() {
            return resource;
        }

        /** A meter takes the time at which it is made for its start. */
        @Override
        public long wallTime() {
            return filled ? nowMillis : startMillis;
        }

        @Override
        public long monotonicTime() {
            return System.nanoTime();
        }
    }
}
