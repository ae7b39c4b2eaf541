package dev.systally.collector.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Everything counted between two moments: since the agent started, or in a window made by {@link #since}. */
public final class Snapshot {
    private final long startMillis;
    private final long endMillis;
    private final long pid;
    private final String version;
    private final String javaVersion;
    private final String batchMode;
    private final List<Flow> flows;
    private final List<RouteStats> routes;
    private final List<ExchangeStats> exchanges;
    private final List<AppenderStats> appenders;
    private final List<BatchTarget> batches;
    private final List<ProbeStatus> probes;
    private final long hookFaults;
    private final boolean nativeCode;
    private final @Nullable LibcCalls libcCalls;
    private final OptionalLong kernelReads;
    private final OptionalLong kernelWrites;

    private Snapshot(Builder builder) {
        startMillis = builder.startMillis;
        endMillis = builder.endMillis;
        pid = builder.pid;
        version = builder.version;
        javaVersion = builder.javaVersion;
        batchMode = builder.batchMode;
        flows = List.copyOf(builder.flows);
        routes = List.copyOf(builder.routes);
        exchanges = List.copyOf(builder.exchanges);
        appenders = List.copyOf(builder.appenders);
        batches = List.copyOf(builder.batches);
        probes = List.copyOf(builder.probes);
        hookFaults = builder.hookFaults;
        nativeCode = builder.nativeCode;
        libcCalls = builder.libcCalls;
        kernelReads = builder.kernelReads;
        kernelWrites = builder.kernelWrites;
    }

    public static Builder builder() {
        return new Builder();
    }

    public Builder toBuilder() {
        Builder copy = builder()
                .startMillis(startMillis)
                .endMillis(endMillis)
                .pid(pid)
                .version(version)
                .javaVersion(javaVersion)
                .batchMode(batchMode)
                .flows(flows)
                .routes(routes)
                .exchanges(exchanges)
                .appenders(appenders)
                .batches(batches)
                .probes(probes)
                .hookFaults(hookFaults)
                .nativeCode(nativeCode)
                .libcCalls(libcCalls);
        copy.kernelReads = kernelReads;
        copy.kernelWrites = kernelWrites;
        return copy;
    }

    /** Milliseconds since the epoch. */
    public long startMillis() {
        return startMillis;
    }

    /** Milliseconds since the epoch. */
    public long endMillis() {
        return endMillis;
    }

    public long pid() {
        return pid;
    }

    public String version() {
        return version;
    }

    public String javaVersion() {
        return javaVersion;
    }

    /** As the {@code batch} option spells it: {@code off} or, say, {@code logs+files}. */
    public String batchMode() {
        return batchMode;
    }

    public List<Flow> flows() {
        return flows;
    }

    public List<RouteStats> routes() {
        return routes;
    }

    public List<ExchangeStats> exchanges() {
        return exchanges;
    }

    public List<AppenderStats> appenders() {
        return appenders;
    }

    public List<BatchTarget> batches() {
        return batches;
    }

    public List<ProbeStatus> probes() {
        return probes;
    }

    /** How often a hook or a probe threw. A saved report does not keep it. */
    public long hookFaults() {
        return hookFaults;
    }

    /** Whether the application has native code of its own, whose calls the hooks in Java do not see. */
    public boolean nativeCode() {
        return nativeCode;
    }

    /** Empty unless {@code count=all} was counting. */
    public Optional<LibcCalls> libcCalls() {
        return Optional.ofNullable(libcCalls);
    }

    /** The kernel's own count for the whole process, where it tells. */
    public OptionalLong kernelReads() {
        return kernelReads;
    }

    /** The kernel's own count for the whole process, where it tells. */
    public OptionalLong kernelWrites() {
        return kernelWrites;
    }

    public double seconds() {
        return Math.max(0, endMillis - startMillis) / 1000.0;
    }

    /** What happened after {@code earlier} was taken. Flows and routes that were idle in that window are left out. */
    public Snapshot since(Snapshot earlier) {
        Builder window = toBuilder()
                .startMillis(earlier.endMillis)
                .flows(changes(flows, earlier.flows, Flow::key, Flow::since, flow -> flow.calls() > 0))
                .routes(changes(routes, earlier.routes, RouteStats::route, RouteStats::since, r -> r.requests() > 0))
                .exchanges(changes(
                        exchanges, earlier.exchanges, ExchangeStats::key, ExchangeStats::since, e -> e.exchanges() > 0))
                .appenders(changes(appenders, earlier.appenders, AppenderStats::id, AppenderStats::since, any -> true))
                .batches(changes(
                        batches, earlier.batches, b -> List.of(b.mode(), b.target()), BatchTarget::since, any -> true))
                .hookFaults(Math.max(0, hookFaults - earlier.hookFaults));
        window.libcCalls =
                libcCalls == null || earlier.libcCalls == null ? libcCalls : libcCalls.since(earlier.libcCalls);
        window.kernelReads = change(kernelReads, earlier.kernelReads);
        window.kernelWrites = change(kernelWrites, earlier.kernelWrites);
        return window.build();
    }

    private static <T> List<T> changes(
            List<T> now, List<T> earlier, Function<T, Object> key, BinaryOperator<T> since, Predicate<T> keep) {
        Map<Object, T> before = new HashMap<>();
        for (T item : earlier) {
            before.put(key.apply(item), item);
        }
        List<T> changes = new ArrayList<>();
        for (T item : now) {
            T old = before.get(key.apply(item));
            T change = old == null ? item : since.apply(item, old);
            if (keep.test(change)) {
                changes.add(change);
            }
        }
        return changes;
    }

    private static OptionalLong change(OptionalLong now, OptionalLong earlier) {
        return now.isPresent() && earlier.isPresent()
                ? OptionalLong.of(Math.max(0, now.getAsLong() - earlier.getAsLong()))
                : OptionalLong.empty();
    }

    /** Collects the parts of a snapshot. */
    public static final class Builder {
        private long startMillis;
        private long endMillis;
        private long pid;
        private String version = "";
        private String javaVersion = "";
        private String batchMode = "off";
        private List<Flow> flows = List.of();
        private List<RouteStats> routes = List.of();
        private List<ExchangeStats> exchanges = List.of();
        private List<AppenderStats> appenders = List.of();
        private List<BatchTarget> batches = List.of();
        private List<ProbeStatus> probes = List.of();
        private long hookFaults;
        private boolean nativeCode;
        private @Nullable LibcCalls libcCalls;
        private OptionalLong kernelReads = OptionalLong.empty();
        private OptionalLong kernelWrites = OptionalLong.empty();

        private Builder() {}

        public Builder startMillis(long value) {
            startMillis = value;
            return this;
        }

        public Builder endMillis(long value) {
            endMillis = value;
            return this;
        }

        public Builder pid(long value) {
            pid = value;
            return this;
        }

        public Builder version(String value) {
            version = value;
            return this;
        }

        public Builder javaVersion(String value) {
            javaVersion = value;
            return this;
        }

        public Builder batchMode(String value) {
            batchMode = value;
            return this;
        }

        public Builder flows(List<Flow> value) {
            flows = value;
            return this;
        }

        public Builder routes(List<RouteStats> value) {
            routes = value;
            return this;
        }

        public Builder exchanges(List<ExchangeStats> value) {
            exchanges = value;
            return this;
        }

        public Builder appenders(List<AppenderStats> value) {
            appenders = value;
            return this;
        }

        public Builder batches(List<BatchTarget> value) {
            batches = value;
            return this;
        }

        public Builder probes(List<ProbeStatus> value) {
            probes = value;
            return this;
        }

        public Builder hookFaults(long value) {
            hookFaults = value;
            return this;
        }

        public Builder libcCalls(@Nullable LibcCalls value) {
            libcCalls = value;
            return this;
        }

        public Builder nativeCode(boolean value) {
            nativeCode = value;
            return this;
        }

        public Builder kernelReads(long value) {
            kernelReads = OptionalLong.of(value);
            return this;
        }

        public Builder kernelWrites(long value) {
            kernelWrites = OptionalLong.of(value);
            return this;
        }

        public Snapshot build() {
            return new Snapshot(this);
        }
    }
}
