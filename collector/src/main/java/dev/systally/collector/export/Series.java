package dev.systally.collector.export;

import dev.systally.collector.finding.Finding;
import dev.systally.collector.finding.FindingStatus;
import dev.systally.collector.model.AppenderId;
import dev.systally.collector.model.AppenderStats;
import dev.systally.collector.model.BatchTarget;
import dev.systally.collector.model.Direction;
import dev.systally.collector.model.ExchangeStats;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.ProbeStatus;
import dev.systally.collector.model.RouteStats;
import dev.systally.collector.model.Snapshot;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Says which numbers of a snapshot go to which metric. Every output reads the same one, so they fold alike. */
public final class Series {
    private final Map<Metric, Family> families = new EnumMap<>(Metric.class);

    /** The counts at the last {@link #widen}, which stay in the series that they went to. */
    private @Nullable Snapshot kept;

    /** The metrics by route get more series in proportion when {@code mostRoutes} is above its default. */
    public Series(int mostRoutes) {
        for (Metric metric : Metric.values()) {
            families.put(metric, new Family(metric, mostRoutes));
        }
    }

    /** The readings of every metric, in the order of {@link Metric}. */
    public synchronized Map<Metric, List<Reading>> read(Snapshot now, List<FindingStatus> findings) {
        for (Family family : families.values()) {
            family.begin();
        }
        add(kept == null ? now : now.since(kept), findings);
        Map<Metric, List<Reading>> readings = new EnumMap<>(Metric.class);
        for (Map.Entry<Metric, Family> family : families.entrySet()) {
            readings.put(family.getKey(), family.getValue().publish());
        }
        return readings;
    }

    /** Makes room for more routes. What has left {@code (other)} counts from here, so no counter falls and sums hold. */
    public synchronized void widen(int mostRoutes, Snapshot now) {
        read(now, List.of());
        families.values().forEach(family -> family.widen(mostRoutes));
        kept = now;
    }

    // Loops, since linking a lambda costs the first scrape about a millisecond.
    private void add(Snapshot snapshot, List<FindingStatus> findings) {
        for (Flow flow : busiestFirst(snapshot.flows(), Flow::calls)) {
            add(flow);
        }
        for (RouteStats route : busiestFirst(snapshot.routes(), RouteStats::requests)) {
            add(route);
        }
        for (ExchangeStats peer : busiestFirst(snapshot.exchanges(), ExchangeStats::exchanges)) {
            add(peer);
        }
        for (AppenderStats appender : busiestFirst(snapshot.appenders(), AppenderStats::events)) {
            add(appender);
        }
        for (BatchTarget batch : busiestFirst(snapshot.batches(), BatchTarget::heldWrites)) {
            add(batch);
        }
        add(Direction.READ, snapshot.kernelReads());
        add(Direction.WRITE, snapshot.kernelWrites());
        for (FindingStatus finding : findings) {
            add(finding);
        }
        for (ProbeStatus probe : snapshot.probes()) {
            row(Metric.PROBE, probe.name(), probe.state().label()).mark();
        }
        row(Metric.HOOK_FAULTS).add(snapshot.hookFaults());
        row(Metric.BUILD, snapshot.version(), snapshot.javaVersion()).mark();
    }

    // Of all that is new in one scrape, what matters most gets the rows that are left.
    private static <T> List<T> busiestFirst(List<T> items, ToLongFunction<T> weight) {
        List<T> sorted = new ArrayList<>(items);
        sorted.sort((one, other) -> Long.compare(weight.applyAsLong(other), weight.applyAsLong(one)));
        return sorted;
    }

    private void add(Direction direction, OptionalLong kernelCalls) {
        if (kernelCalls.isPresent()) {
            row(Metric.KERNEL, direction.label()).add(kernelCalls.getAsLong());
        }
    }

    private void add(Flow flow) {
        String kind = flow.kind().label();
        Direction direction = flow.direction();
        Row calls = row(Metric.SYSCALLS, flow.route().method(), flow.route().template(), flow.syscall(), kind);
        calls.add(flow.calls());
        if (direction != null || flow.bytes() > 0) {
            // Bytes follow their calls into (other), so that one divided by the other stays true.
            row(Metric.IO_BYTES, calls.values.toArray(new String[0])).add(flow.bytes());
        }
        if (direction != null) {
            Row sizes = row(Metric.CALL_SIZE, direction.label(), kind, flow.target());
            sizes.add(flow.bytes());
            sizes.add(flow.sizes());
            sizes.addToBucket(0, flow.wouldBlock() + flow.failed());
        }
        if (flow.wouldBlock() > 0) {
            row(Metric.ERRORS, flow.syscall(), kind, "would_block").add(flow.wouldBlock());
        }
        if (flow.failed() > 0) {
            row(Metric.ERRORS, flow.syscall(), kind, "failed").add(flow.failed());
        }
        if (flow.nanos() > 0) {
            row(Metric.SECONDS, flow.syscall(), kind).add(flow.nanos());
        }
        AppenderId appender = flow.appender();
        if (appender != null && direction == Direction.WRITE) {
            addLog(appender, 0, flow.calls(), flow.bytes());
        }
    }

    private void add(FindingStatus status) {
        Finding finding = status.finding();
        String state = status.state().label();
        row(Metric.FINDING_STATUS, finding.name(), finding.method(), finding.route(), finding.target(), state)
                .mark();
        if (status.isActive()) {
            row(Metric.FINDING, finding.name(), finding.method(), finding.route(), finding.target(), finding.site())
                    .mark();
        }
    }

    private void add(RouteStats stats) {
        Row row = row(
                Metric.REQUEST_SYSCALLS, stats.route().method(), stats.route().template());
        row.add(stats.syscalls());
        row.add(stats.buckets());
    }

    private void add(ExchangeStats stats) {
        row(Metric.EXCHANGES, stats.route().method(), stats.route().template(), stats.target())
                .add(stats.exchanges());
    }

    private void add(AppenderStats appender) {
        addLog(appender.id(), appender.events(), 0, 0);
    }

    // All three at once, so that an appender has either all of its rows or none.
    private void addLog(AppenderId appender, long events, long writes, long bytes) {
        row(Metric.LOG_EVENTS, appender.framework(), appender.name()).add(events);
        row(Metric.LOG_WRITES, appender.framework(), appender.name()).add(writes);
        row(Metric.LOG_BYTES, appender.framework(), appender.name()).add(bytes);
    }

    private void add(BatchTarget batch) {
        if (batch.heldWrites() == 0 && batch.lostBytes() == 0 && batch.totalFlushes() == 0) {
            return;
        }
        boolean reads = batch.direction() == Direction.READ;
        Row taken = row(reads ? Metric.BATCH_READS : Metric.BATCH_WRITES, batch.mode(), batch.target());
        taken.add(batch.heldWrites());
        if (!reads) {
            // Present from the start, or an alert on its increase would miss the first loss.
            row(Metric.BATCH_LOST, batch.mode(), batch.target()).add(batch.lostBytes());
        }
        batch.flushes().forEach((reason, count) -> {
            if (count > 0) {
                row(reads ? Metric.BATCH_FILLS : Metric.BATCH_FLUSHES, batch.mode(), taken.values.get(1), reason)
                        .add(count);
            }
        });
    }

    private Row row(Metric metric, String... values) {
        return Objects.requireNonNull(families.get(metric)).row(values);
    }
}
