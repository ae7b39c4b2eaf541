package dev.systally.collector.report;

import dev.systally.collector.finding.Finding;
import dev.systally.collector.finding.FindingState;
import dev.systally.collector.finding.FindingStatus;
import dev.systally.collector.model.AppenderId;
import dev.systally.collector.model.AppenderStats;
import dev.systally.collector.model.BatchTarget;
import dev.systally.collector.model.Buckets;
import dev.systally.collector.model.Direction;
import dev.systally.collector.model.ExchangeSite;
import dev.systally.collector.model.ExchangeStats;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.LibcCalls;
import dev.systally.collector.model.ProbeState;
import dev.systally.collector.model.ProbeStatus;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.RouteStats;
import dev.systally.collector.model.Site;
import dev.systally.collector.model.Snapshot;
import dev.systally.collector.term.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads a JSON report back. Unknown fields are passed over, and sums are worked out again from the flows. */
public final class JsonReader {
    private static final int MOST_FINDINGS = 1000;

    private JsonReader() {}

    public static Report read(InputStream in) throws IOException, BadInputException {
        JsonValue root = JsonValue.parse(in);
        if (!root.get("version").isPresent()) {
            throw new BadInputException("it has no \"version\", so it is not a Systally report");
        }
        long version = root.get("version").count();
        if (version != JsonWriter.VERSION) {
            throw new BadInputException(
                    "it is version " + version + ", and this release of Systally reads version " + JsonWriter.VERSION);
        }
        Snapshot snapshot = snapshot(root);
        List<FindingStatus> statuses = new ArrayList<>();
        statuses.addAll(root.get("findings").list(item -> status(item, FindingState.ACTIVE)));
        statuses.addAll(root.get("cleared_findings")
                .listOrEmpty(item -> status(item, named(item.get("state").textOrEmpty(), FindingState.UNKNOWN))));
        if (statuses.size() > MOST_FINDINGS) {
            throw new BadInputException("it has more than " + MOST_FINDINGS + " findings");
        }
        long findingsStart = root.get("findings_start_millis").countOrZero();
        return new Report(snapshot, snapshot, statuses, findingsStart, HistoryJson.read(root.get("history")));
    }

    private static FindingStatus status(JsonValue item, FindingState state) throws BadInputException {
        Finding finding = finding(item);
        return new FindingStatus(finding, state, item.get("seen_millis").countOrZero(), finding.batchOption());
    }

    private static Snapshot snapshot(JsonValue root) throws BadInputException {
        Snapshot.Builder snapshot = Snapshot.builder()
                .routes(root.get("routes").list(JsonReader::routeStats))
                .flows(addingUp(root.get("flows").list(JsonReader::flow)))
                .exchanges(root.get("exchanges").listOrEmpty(JsonReader::exchanges))
                .version(root.get("systally_version").textOrEmpty())
                .javaVersion(root.get("java_version").textOrEmpty())
                .pid(root.get("pid").countOrZero())
                .libcCalls(root.get("libc").isPresent() ? libcCalls(root.get("libc")) : null)
                .nativeCode(root.get("native_code").isTrue())
                .batchMode(root.get("batch").text())
                .startMillis(root.get("start_millis").count())
                .endMillis(root.get("end_millis").count())
                .appenders(root.get("appenders")
                        .listOrEmpty(item -> new AppenderStats(
                                appenderId(item), item.get("events").count())))
                .batches(root.get("batching").listOrEmpty(JsonReader::batch))
                .probes(root.get("probes").listOrEmpty(JsonReader::probe));
        for (JsonValue total : root.get("kernel").listOrEmpty(item -> item)) {
            long syscalls = total.get("kernel_syscalls").count();
            if (direction(total.get("direction")) == Direction.READ) {
                snapshot.kernelReads(syscalls);
            } else {
                snapshot.kernelWrites(syscalls);
            }
        }
        return snapshot.build();
    }

    private static LibcCalls libcCalls(JsonValue item) throws BadInputException {
        return new LibcCalls(
                item.get("since_millis").count(),
                item.get("late").isTrue(),
                item.get("by_kernel_name").counts());
    }

    /** A sum that overflowed would be negative, and so within any budget. */
    private static List<Flow> addingUp(List<Flow> flows) throws BadInputException {
        long calls = 0;
        for (Flow flow : flows) {
            calls += flow.calls();
            if (calls < 0) {
                throw new BadInputException("its flows have more calls than can be counted");
            }
        }
        return flows;
    }

    private static Finding finding(JsonValue item) throws BadInputException {
        return Finding.builder(
                        item.get("finding").text(),
                        route(item),
                        item.get("target").textOrEmpty())
                .site(item.get("site").textOrEmpty(), item.get("stack").listOrEmpty(JsonValue::text))
                .evidence(item.get("evidence").textOrEmpty())
                .requests(item.get("requests").countOrZero())
                .saves(
                        item.get("saved_syscalls").countOrZero(),
                        item.get("saved_nanos").countOrZero())
                .fix(item.get("fix").textOrEmpty())
                .batching(
                        item.get("batch_option").textOrEmpty(),
                        item.get("why_not_batched").textOrEmpty())
                .build();
    }

    private static RouteId route(JsonValue item) throws BadInputException {
        return new RouteId(item.get("method").textOrEmpty(), item.get("route").text());
    }

    private static RouteStats routeStats(JsonValue item) throws BadInputException {
        return new RouteStats(
                route(item),
                item.get("requests").count(),
                item.get("histogram_sum").countOrZero(),
                buckets(item.get("histogram"), Buckets.REQUEST_SYSCALLS),
                item.get("guessed").isTrue());
    }

    private static ExchangeStats exchanges(JsonValue item) throws BadInputException {
        return new ExchangeStats(
                route(item),
                item.get("target").text(),
                item.get("exchanges").count(),
                item.get("samples").countOrZero(),
                item.get("sites")
                        .listOrEmpty(line ->
                                new ExchangeSite(site(line), line.get("repeats").countOrZero())));
    }

    private static AppenderId appenderId(JsonValue item) throws BadInputException {
        return new AppenderId(item.get("framework").text(), item.get("appender").text());
    }

    private static BatchTarget batch(JsonValue item) throws BadInputException {
        String why = item.get("why_not_batched").textOrEmpty();
        BatchTarget batch = new BatchTarget(
                item.get("mode").text(),
                item.get("target").text(),
                item.get("held_writes").count(),
                item.get("held_bytes").countOrZero(),
                item.get("flushes").counts(),
                item.get("lost_bytes").countOrZero(),
                why.isEmpty() ? null : why);
        JsonValue asked = item.get("writes_asked");
        return asked.isPresent() ? batch.passingThroughAtMost(Math.max(0, asked.count() - batch.heldWrites())) : batch;
    }

    private static ProbeStatus probe(JsonValue item) throws BadInputException {
        return new ProbeStatus(
                item.get("probe").text(),
                named(item.get("state").text(), ProbeState.UNVERIFIED),
                item.get("detail").textOrEmpty());
    }

    private static Flow flow(JsonValue item) throws BadInputException {
        return Flow.builder(
                        route(item),
                        item.get("target").textOrEmpty(),
                        named(item.get("kind").text(), Kind.OTHER),
                        item.get("syscall").text())
                .appender(item.get("appender").isPresent() ? appenderId(item) : null)
                .direction(item.get("direction").isPresent() ? direction(item.get("direction")) : null)
                .calls(item.get("calls").count())
                .bytes(item.get("bytes").countOrZero())
                .wouldBlock(item.get("would_block").countOrZero())
                .failed(item.get("failed").countOrZero())
                .empty(item.get("empty").countOrZero())
                .repeats(item.get("repeats").countOrZero())
                .queries(item.get("queries").countOrZero())
                .pace(item.get("watched").countOrZero(), item.get("followed").countOrZero())
                .unbatchable(item.get("unbatchable").isTrue())
                .synchronous(item.get("synchronous").isTrue())
                .nanos(item.get("nanos").countOrZero())
                .byFirstRequest(item.get("by_first_request").countOrZero())
                .files(item.get("files").countOrZero())
                .sizes(buckets(item.get("sizes"), Buckets.CALL_SIZES))
                .sites(item.get("sites").listOrEmpty(JsonReader::site))
                .build();
    }

    private static Site site(JsonValue item) throws BadInputException {
        JsonValue path = item.get("example_path");
        Map<List<String>, Long> stacks = new LinkedHashMap<>();
        for (JsonValue stack : item.get("stacks").listOrEmpty(each -> each)) {
            stacks.put(
                    stack.get("stack").list(JsonValue::text),
                    stack.get("samples").count());
        }
        return new Site(
                item.get("site").text(),
                item.get("stack").listOrEmpty(JsonValue::text),
                item.get("application").isTrue(),
                path.isPresent() ? path.text() : null,
                item.get("samples").countOrZero(),
                stacks);
    }

    private static Direction direction(JsonValue value) throws BadInputException {
        for (Direction direction : Direction.values()) {
            if (direction.label().equals(value.text())) {
                return direction;
            }
        }
        throw value.isNot("\"read\" or \"write\"");
    }

    /** A later release may know more values than this one. */
    private static <E extends Enum<E>> E named(String label, E unknown) {
        for (E value : unknown.getDeclaringClass().getEnumConstants()) {
            if (value.name().equalsIgnoreCase(label)) {
                return value;
            }
        }
        return unknown;
    }

    private static Buckets buckets(JsonValue value, Buckets empty) throws BadInputException {
        Buckets buckets = empty;
        for (Map.Entry<String, Long> bucket : value.counts().entrySet()) {
            try {
                long bound =
                        bucket.getKey().equals(JsonWriter.UNBOUNDED) ? Long.MAX_VALUE : Long.parseLong(bucket.getKey());
                buckets = buckets.observe(bound, bucket.getValue());
            } catch (NumberFormatException e) {
                throw value.isNot("keyed by upper bounds");
            }
        }
        return buckets;
    }
}
