package dev.systally.collector.export;

import dev.systally.collector.model.Buckets;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Every metric, with its share of the 10,000 series. One that has a row here and its numbers in {@link Series} is in
 * every output. The name gives the type, and one in seconds is fed nanoseconds. A test holds docs/metrics.md to this
 * table.
 */
@SuppressWarnings("ImmutableEnumChecker") // The lists and buckets are immutable.
public enum Metric {
    SYSCALLS("syscalls_total", 2200, "Syscalls made, failed ones included.", "method", "route", "syscall", "kind"),
    IO_BYTES("io_bytes_total", 1060, "Bytes that syscalls carried.", "method", "route", "syscall", "kind"),
    REQUEST_SYSCALLS(
            "request_syscalls", Buckets.REQUEST_SYSCALLS, 3690, "Syscalls per finished request.", "method", "route"),
    EXCHANGES(
            "exchanges_total",
            300,
            "Round trips to a peer: queries, commands and HTTP calls.",
            "method",
            "route",
            "target"),
    CALL_SIZE("call_size_bytes", Buckets.CALL_SIZES, 1365, "Bytes per read or write.", "direction", "kind", "target"),
    ERRORS("syscall_errors_total", 150, "Syscalls that failed or would have blocked.", "syscall", "kind", "error"),
    SECONDS("syscall_seconds_total", 150, "Time in syscalls, estimated from samples.", "syscall", "kind"),
    KERNEL("kernel_syscalls_total", 3, "The kernel's own count of reads and writes by the process.", "direction"),
    LOG_EVENTS("log_events_total", 50, "Events that an appender took.", "framework", "appender"),
    LOG_WRITES("log_writes_total", 50, "Write syscalls made for an appender.", "framework", "appender"),
    LOG_BYTES("log_bytes_total", 50, "Bytes written for an appender.", "framework", "appender"),
    FINDING(
            "finding_active",
            60,
            "1 while recent traffic shows this waste.",
            "finding",
            "method",
            "route",
            "target",
            "site"),
    FINDING_STATUS(
            "finding_status",
            112,
            "1 for the state that a finding is in.",
            "finding",
            "method",
            "route",
            "target",
            "state"),
    BATCH_WRITES("batch_writes_total", 100, "Application writes that were held.", "mode", "target"),
    BATCH_FLUSHES("batch_flushes_total", 300, "Syscalls that delivered held writes.", "mode", "target", "reason"),
    BATCH_READS("batch_reads_total", 25, "Application reads that read-ahead answered.", "mode", "target"),
    BATCH_FILLS("batch_fills_total", 75, "Syscalls that read ahead.", "mode", "target", "reason"),
    BATCH_LOST("batch_lost_bytes_total", 100, "Held bytes that the target refused.", "mode", "target"),
    PROBE("probe_status", 150, "1 for the state that a probe is in.", "probe", "state"),
    HOOK_FAULTS("hook_faults_total", 2, "Failures inside the agent, each of which may have left a call uncounted."),
    BUILD("build_info", 2, "Always 1. The labels give the versions.", "version", "java_version");

    private static final List<String> OPEN_LABELS = List.of("method", "route", "target", "appender", "site", "probe");

    private final String fullName;
    private final @Nullable Buckets buckets;
    private final int mostSeries;
    private final String help;
    private final List<String> labels;

    Metric(String name, int mostSeries, String help, String... labels) {
        this(name, null, mostSeries, help, labels);
    }

    Metric(String name, @Nullable Buckets buckets, int mostSeries, String help, String... labels) {
        this.fullName = "systally_" + name;
        this.buckets = buckets;
        this.mostSeries = mostSeries;
        this.help = help;
        this.labels = List.of(labels);
    }

    public String fullName() {
        return fullName;
    }

    /** {@code counter}, {@code gauge} or {@code histogram}. */
    public String type() {
        return buckets != null ? "histogram" : isCounter() ? "counter" : "gauge";
    }

    public String help() {
        return help;
    }

    public List<String> labels() {
        return labels;
    }

    /** With the default {@code routes.max}. Each bucket of a histogram, its sum and its count are series. */
    public int mostSeries() {
        return mostSeries;
    }

    /** The empty histogram, if this is one. */
    public @Nullable Buckets buckets() {
        return buckets;
    }

    public boolean isCounter() {
        return fullName.endsWith("_total");
    }

    public boolean isGauge() {
        return buckets == null && !isCounter();
    }

    /** The name to which the Prometheus client adds {@code _total}. */
    public String baseName() {
        return isCounter() ? fullName.substring(0, fullName.length() - "_total".length()) : fullName;
    }

    boolean isInSeconds() {
        return baseName().endsWith("_seconds");
    }

    /** Whether a label's values come from the application, so that there is no end to them. */
    static boolean isOpen(String label) {
        return OPEN_LABELS.contains(label);
    }

    public boolean hasOpenLabels() {
        return !Collections.disjoint(labels, OPEN_LABELS);
    }

    /** Whether it has both kinds of label. */
    boolean isPartlyOpen() {
        return hasOpenLabels() && !OPEN_LABELS.containsAll(labels);
    }
}
