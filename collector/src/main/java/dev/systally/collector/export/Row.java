package dev.systally.collector.export;

import dev.systally.collector.model.Buckets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One set of label values in one metric. A scrape adds up what belongs to it, and then publishes the sum. */
final class Row {
    final List<String> values;
    private final Metric metric;
    /** The value, or a histogram's sum and then its buckets. */
    private final long[] published;

    private final long[] pending;

    /** What each scrape starts from. */
    private long @Nullable [] kept;

    Row(Metric metric, List<String> values) {
        Buckets buckets = metric.buckets();
        this.values = values;
        this.metric = metric;
        this.published = new long[buckets == null ? 1 : 1 + buckets.size()];
        this.pending = new long[published.length];
    }

    void add(long amount) {
        pending[0] += amount;
    }

    /** For a gauge that only says that something is so, however many things fold into the row. */
    void mark() {
        pending[0] = 1;
    }

    void add(Buckets buckets) {
        for (int i = 0; i < buckets.size(); i++) {
            addToBucket(i, buckets.count(i));
        }
    }

    void addToBucket(int bucket, long count) {
        pending[1 + bucket] += count;
    }

    /** Forgets what a scrape that failed halfway had added. */
    void begin() {
        for (int i = 0; i < pending.length; i++) {
            pending[i] = kept == null ? 0 : kept[i];
        }
    }

    /** Keeps what it has, for later scrapes to add to. */
    void keep() {
        kept = published.clone();
    }

    // Prometheus takes any fall for a restart. Estimates do fall, and so can sums read while threads count.
    Reading publish() {
        for (int i = 0; i < published.length; i++) {
            published[i] = Math.max(published[i], pending[i]);
        }
        return new Reading(metric, values, published);
    }
}
