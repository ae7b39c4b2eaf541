package dev.systally.collector.export.micrometer;

import dev.systally.collector.export.Metric;
import dev.systally.collector.export.Reading;
import dev.systally.collector.model.Buckets;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Our meters in one registry that is not a composite. Between calls it holds the registry's objects only weakly. */
public final class Outlet {
    /** By name and label values. Series that a filter gives one id share a feed, which has their sum. */
    private final Map<List<Object>, Feed> feeds = new HashMap<>();

    private final ContextPath contextPath = new ContextPath();
    private int filtersAtLastRound;
    private boolean refusesHistograms;

    /** Adds, updates and removes meters, so that a registry of our own has just these readings. */
    public void publish(Object registry, Map<Metric, List<Reading>> readings) throws ReflectiveOperationException {
        publish(Objects.requireNonNull(MeterApi.of(registry)), List.of(), readings);
    }

    /** {@code outerFilters} are those that the application's own meters pass on their way to this registry. */
    void publish(MeterApi api, List<Object> outerFilters, Map<Metric, List<Reading>> readings)
            throws ReflectiveOperationException {
        // Filters are only ever added, and apply to no meter that is already there.
        int filters = outerFilters.size() + api.filters().size();
        if (filters != filtersAtLastRound) {
            withdraw(api);
            filtersAtLastRound = filters;
        }
        contextPath.learn(api.uris(), readings.getOrDefault(Metric.REQUEST_SYSCALLS, List.of()));
        Round round = new Round(api, outerFilters);
        for (List<Reading> ofMetric : readings.values()) {
            for (Reading reading : ofMetric) {
                round.add(reading);
            }
        }
        round.finish();
    }

    /** Whether a registry of a kind that has histograms got only their counts and sums. */
    public boolean refusesHistograms() {
        return refusesHistograms;
    }

    void withdraw(MeterApi api) throws ReflectiveOperationException {
        new Round(api, List.of()).finish();
    }

    private final class Round {
        private final MeterApi api;
        private final List<Object> outerFilters;
        private final boolean prometheus;
        private final boolean hasHistograms;
        private final IdentityHashMap<Object, @Nullable Feed> byMeter = new IdentityHashMap<>();
        private final Map<Feed, double[]> sums = new HashMap<>();

        Round(MeterApi api, List<Object> outerFilters) throws ReflectiveOperationException {
            this.api = api;
            this.outerFilters = outerFilters;
            prometheus = api.isPrometheus();
            hasHistograms = prometheus || api.is("OtlpMeterRegistry");
            api.meters().forEach(meter -> byMeter.put(meter, null));
            // The application may have cleared its registry.
            feeds.values().removeIf(feed -> feed.meter != null && !byMeter.containsKey(feed.meter.get()));
            for (Feed feed : feeds.values()) {
                if (feed.meter != null) {
                    byMeter.put(feed.meter.get(), feed);
                }
            }
        }

        void add(Reading reading) throws ReflectiveOperationException {
            if (reading.metric().buckets() == null) {
                add(reading, "", reading.value());
                return;
            }
            Buckets buckets = reading.buckets();
            double[] figures = new double[1 + buckets.size()];
            Arrays.setAll(figures, i -> i == 0 ? reading.value() : (double) buckets.count(i - 1));
            if (!hasHistograms || !add(reading, "", figures)) {
                add(reading, ".count", (double) buckets.total());
                add(reading, ".sum", reading.value());
            }
        }

        /** Returns false for a histogram that the registry cannot take. */
        private boolean add(Reading reading, String suffix, double... figures) throws ReflectiveOperationException {
            List<Object> key = List.of(reading.metric(), suffix, contextPath.valuesOf(reading));
            Feed feed = feeds.get(key);
            if (feed == null) {
                feed = figures.length > 1 && refusesHistograms ? null : register(reading, suffix, figures);
                if (feed == null) {
                    return false;
                }
                feeds.put(key, feed);
            }
            double[] sum = sums.computeIfAbsent(feed, first -> new double[figures.length]);
            Arrays.setAll(sum, i -> sum[i] + figures[i]);
            return true;
        }

        private @Nullable Feed register(Reading reading, String suffix, double[] figures)
                throws ReflectiveOperationException {
            Metric metric = reading.metric();
            Buckets buckets = figures.length > 1 ? metric.buckets() : null;
            String kind = buckets != null ? "DISTRIBUTION_SUMMARY" : metric.isGauge() ? "GAUGE" : "COUNTER";
            String name = metric.baseName().replace('_', '.') + suffix;
            Object id = api.id(name, tags(reading), metric.help(), kind, outerFilters);
            Feed feed = new Feed(figures[0]);
            if (id == null) {
                return feed;
            }
            Object meter = buckets != null
                    ? api.registerSummary(id, SummaryCounts.bounds(buckets))
                    : api.register(metric.isGauge() ? "Gauge" : "FunctionCounter", id, feed);
            if (meter == null || byMeter.get(meter) != null) {
                return meter == null ? feed : byMeter.get(meter);
            }
            feed.summary = buckets == null ? null : SummaryCounts.inside(meter, buckets);
            if (buckets != null && feed.summary == null) {
                api.remove(meter);
                refusesHistograms = true;
                return null;
            }
            feed.meter = new WeakReference<>(meter);
            byMeter.put(meter, feed);
            return feed;
        }

        /** Prometheus wants every label on every series. Others refuse an empty tag, or log it at each push. */
        private Map<String, String> tags(Reading reading) {
            Map<String, String> tags = new LinkedHashMap<>();
            List<String> values = contextPath.valuesOf(reading);
            for (int i = 0; i < values.size(); i++) {
                if (prometheus || !values.get(i).isEmpty()) {
                    tags.put(reading.metric().labels().get(i), values.get(i));
                }
            }
            return tags;
        }

        void finish() throws ReflectiveOperationException {
            sums.forEach(Feed::set);
            for (Map.Entry<Object, @Nullable Feed> meter : byMeter.entrySet()) {
                if (meter.getValue() != null && !sums.containsKey(meter.getValue())) {
                    api.remove(meter.getKey());
                }
            }
            feeds.values().retainAll(sums.keySet());
        }
    }
}
