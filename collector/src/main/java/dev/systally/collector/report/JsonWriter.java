package dev.systally.collector.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import com.fasterxml.jackson.core.util.Separators;
import dev.systally.collector.finding.Finding;
import dev.systally.collector.finding.FindingStatus;
import dev.systally.collector.model.AppenderId;
import dev.systally.collector.model.BatchTarget;
import dev.systally.collector.model.Buckets;
import dev.systally.collector.model.Direction;
import dev.systally.collector.model.ExchangeStats;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.LibcCalls;
import dev.systally.collector.model.ProbeStatus;
import dev.systally.collector.model.Site;
import dev.systally.collector.model.Snapshot;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;

/** Writes version 1 of the JSON report. Fields may be added; one that is here keeps its name and meaning. */
public final class JsonWriter {
    static final int VERSION = 1;
    static final String UNBOUNDED = "+Inf";

    static final JsonFactory FACTORY = new JsonFactoryBuilder()
            // Jackson's default pool would leave buffers in thread locals, and so keep our classes after a detach.
            .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
            // ASCII alone survives any terminal and any encoding.
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build();

    private final JsonGenerator json;

    JsonWriter(JsonGenerator json) {
        this.json = json;
    }

    public static void write(Report report, Writer out) throws IOException {
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
        try (JsonGenerator json = FACTORY.createGenerator(out)) {
            json.setPrettyPrinter(new DefaultPrettyPrinter(separators)
                    .withObjectIndenter(indenter)
                    .withArrayIndenter(indenter));
            new JsonWriter(json).report(report);
            json.writeRaw('\n');
        }
    }

    private void report(Report report) throws IOException {
        Snapshot snapshot = report.snapshot();
        json.writeStartObject();
        json.writeNumberField("version", VERSION);
        process(snapshot);
        json.writeNumberField("findings_start_millis", report.findingsStartMillis());
        json.writeStringField("count", snapshot.libcCalls().isPresent() ? "all" : "io");
        if (snapshot.libcCalls().isPresent()) {
            libc(snapshot.libcCalls().get());
        }
        json.writeBooleanField("native_code", snapshot.nativeCode());
        json.writeStringField("left_out", Coverage.leftOut(snapshot));
        objects("findings", report.statuses(true), this::finding);
        objects("cleared_findings", report.statuses(false), this::finding);
        objects("routes", report.routes(), this::route);
        objects("exchanges", report.exchanges(), this::exchanges);
        objects("targets", TargetRow.in(snapshot), this::target);
        objects("appenders", AppenderRow.in(snapshot), this::appender);
        objects("batching", BatchRow.in(snapshot), this::batch);
        objects("kernel", KernelRow.in(snapshot), this::kernel);
        objects("probes", snapshot.probes(), this::probe);
        if (!report.history().steps.isEmpty() || !report.history().changes.isEmpty()) {
            HistoryJson.write(report.history(), json);
        }
        objects("flows", snapshot.flows(), this::flow);
        json.writeEndObject();
    }

    void process(Snapshot snapshot) throws IOException {
        json.writeStringField("systally_version", snapshot.version());
        json.writeStringField("java_version", snapshot.javaVersion());
        json.writeNumberField("pid", snapshot.pid());
        json.writeStringField("batch", snapshot.batchMode());
        json.writeNumberField("start_millis", snapshot.startMillis());
        json.writeNumberField("end_millis", snapshot.endMillis());
    }

    void finding(FindingStatus status) throws IOException {
        Finding finding = status.finding();
        json.writeStringField("finding", finding.name());
        json.writeStringField("state", status.state().label());
        json.writeNumberField("seen_millis", status.seenMillis());
        json.writeStringField("method", finding.method());
        json.writeStringField("route", finding.route());
        json.writeStringField("target", finding.target());
        json.writeStringField("site", finding.site());
        json.writeStringField("evidence", finding.evidence());
        json.writeNumberField("requests", finding.requests());
        json.writeNumberField("saved_syscalls", finding.savedSyscalls());
        json.writeNumberField("saved_nanos", finding.savedNanos());
        json.writeStringField("fix", finding.fix());
        json.writeStringField("batch_option", status.batchOption());
        json.writeStringField("why_not_batched", finding.whyNotBatched());
        strings("stack", finding.stack());
    }

    void route(RouteRow row) throws IOException {
        json.writeStringField("method", row.route().method());
        json.writeStringField("route", row.route().template());
        json.writeNumberField("requests", row.requests());
        json.writeNumberField("syscalls", row.syscalls());
        json.writeNumberField("io_syscalls", row.ioSyscalls());
        if (row.requests() > 0) {
            json.writeNumberField("syscalls_per_request", Math.rint(row.each(row.syscalls()) * 1000) / 1000);
        }
        counts("by_syscall", row.bySyscall());
        json.writeNumberField("class_loading_syscalls", row.classLoading());
        json.writeStringField("left_out", Coverage.leftOut(row));
        json.writeNumberField("histogram_sum", row.stats().syscalls());
        buckets("histogram", row.stats().buckets());
        if (row.guessed()) {
            json.writeBooleanField("guessed", true);
        }
    }

    private void exchanges(ExchangeRow row) throws IOException {
        ExchangeStats stats = row.stats();
        json.writeStringField("method", stats.route().method());
        json.writeStringField("route", stats.route().template());
        json.writeStringField("target", stats.target());
        json.writeNumberField("exchanges", stats.exchanges());
        if (row.requests() > 0) {
            json.writeNumberField("exchanges_per_request", Math.rint(row.each() * 1000) / 1000);
        }
        json.writeNumberField("samples", stats.samples());
        objects("sites", stats.sites(), line -> {
            json.writeNumberField("repeats", line.repeats());
            site(line.site());
        });
    }

    void target(TargetRow row) throws IOException {
        json.writeStringField("target", row.target());
        json.writeStringField("kind", row.kind().label());
        json.writeStringField("direction", row.direction().label());
        json.writeNumberField("calls", row.calls());
        json.writeNumberField("bytes", row.bytes());
        buckets("sizes", row.sizes());
    }

    void appender(AppenderRow row) throws IOException {
        appenderId(row.appender().id());
        json.writeNumberField("events", row.appender().events());
        json.writeNumberField("writes", row.writes());
        json.writeNumberField("bytes", row.bytes());
    }

    private void appenderId(AppenderId id) throws IOException {
        json.writeStringField("framework", id.framework());
        json.writeStringField("appender", id.name());
    }

    private void batch(BatchRow row) throws IOException {
        BatchTarget batch = row.batch();
        json.writeStringField("mode", batch.mode());
        json.writeStringField("target", batch.target());
        json.writeNumberField("writes_asked", row.callsAsked());
        json.writeNumberField("syscalls_made", row.syscallsMade());
        json.writeNumberField("held_writes", batch.heldWrites());
        json.writeNumberField("held_bytes", batch.heldBytes());
        counts("flushes", RouteRow.mostFirst(batch.flushes()));
        json.writeNumberField("lost_bytes", batch.lostBytes());
        String why = batch.whyNotBatched();
        json.writeStringField("why_not_batched", why == null ? "" : why);
    }

    private void libc(LibcCalls calls) throws IOException {
        json.writeObjectFieldStart("libc");
        json.writeNumberField("since_millis", calls.sinceMillis());
        json.writeBooleanField("late", calls.late());
        counts("by_kernel_name", calls.byKernelName());
        json.writeEndObject();
    }

    private void kernel(KernelRow row) throws IOException {
        json.writeStringField("direction", row.direction().label());
        json.writeNumberField("kernel_syscalls", row.kernel());
        json.writeNumberField("counted_syscalls", row.counted());
    }

    private void probe(ProbeStatus probe) throws IOException {
        json.writeStringField("probe", probe.name());
        json.writeStringField("state", probe.state().label());
        json.writeStringField("detail", probe.detail());
    }

    private void flow(Flow flow) throws IOException {
        json.writeStringField("method", flow.route().method());
        json.writeStringField("route", flow.route().template());
        json.writeStringField("target", flow.target());
        json.writeStringField("kind", flow.kind().label());
        json.writeStringField("syscall", flow.syscall());
        AppenderId appender = flow.appender();
        if (appender != null) {
            appenderId(appender);
        }
        json.writeNumberField("calls", flow.calls());
        json.writeNumberField("would_block", flow.wouldBlock());
        json.writeNumberField("failed", flow.failed());
        json.writeNumberField("empty", flow.empty());
        json.writeNumberField("nanos", flow.nanos());
        json.writeNumberField("bytes", flow.bytes());
        if (flow.files() > 0) {
            json.writeNumberField("files", flow.files());
        }
        if (flow.repeats() > 0) {
            json.writeNumberField("repeats", flow.repeats());
        }
        if (flow.queries() > 0) {
            json.writeNumberField("queries", flow.queries());
        }
        if (flow.watched() > 0) {
            json.writeNumberField("watched", flow.watched());
            json.writeNumberField("followed", flow.followed());
        }
        if (flow.byFirstRequest() > 0) {
            json.writeNumberField("by_first_request", flow.byFirstRequest());
        }
        if (flow.unbatchable()) {
            json.writeBooleanField("unbatchable", true);
        }
        if (flow.synchronous()) {
            json.writeBooleanField("synchronous", true);
        }
        Direction direction = flow.direction();
        if (direction != null) {
            json.writeStringField("direction", direction.label());
            buckets("sizes", flow.sizes());
        }
        objects("sites", flow.sites(), this::site);
    }

    private void site(Site site) throws IOException {
        json.writeStringField("site", site.frame());
        json.writeBooleanField("application", site.application());
        json.writeNumberField("samples", site.samples());
        if (site.examplePath() != null) {
            json.writeStringField("example_path", site.examplePath());
        }
        strings("stack", site.stack());
        if (!site.stacks().isEmpty()) {
            objects("stacks", List.copyOf(site.stacks().entrySet()), stack -> {
                json.writeNumberField("samples", stack.getValue());
                strings("stack", stack.getKey());
            });
        }
    }

    <T> void objects(String name, List<T> items, Fields<T> fields) throws IOException {
        json.writeArrayFieldStart(name);
        for (T item : items) {
            json.writeStartObject();
            fields.write(item);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    void strings(String name, List<String> values) throws IOException {
        json.writeArrayFieldStart(name);
        for (String value : values) {
            json.writeString(value);
        }
        json.writeEndArray();
    }

    void counts(String name, Map<String, Long> counts) throws IOException {
        json.writeObjectFieldStart(name);
        for (Map.Entry<String, Long> count : counts.entrySet()) {
            json.writeNumberField(count.getKey(), count.getValue());
        }
        json.writeEndObject();
    }

    /** Keyed by upper bound, so that a saved report still reads if the bounds ever change. */
    private void buckets(String name, Buckets buckets) throws IOException {
        json.writeObjectFieldStart(name);
        for (int i = 0; i < buckets.size(); i++) {
            if (buckets.count(i) > 0) {
                String bound = buckets.bound(i) == Long.MAX_VALUE ? UNBOUNDED : Long.toString(buckets.bound(i));
                json.writeNumberField(bound, buckets.count(i));
            }
        }
        json.writeEndObject();
    }

    interface Fields<T> {
        void write(T item) throws IOException;
    }
}
