package dev.systally.collector.export.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.export.Metric;
import dev.systally.collector.export.Series;
import dev.systally.collector.finding.Finding;
import dev.systally.collector.finding.FindingStatus;
import dev.systally.collector.model.AppenderId;
import dev.systally.collector.model.AppenderStats;
import dev.systally.collector.model.BatchTarget;
import dev.systally.collector.model.Buckets;
import dev.systally.collector.model.Direction;
import dev.systally.collector.model.ExchangeStats;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.ProbeState;
import dev.systally.collector.model.ProbeStatus;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.RouteStats;
import dev.systally.collector.model.Snapshot;
import dev.systally.collector.term.Kind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ExpositionTest {
    private static final RouteId ORDERS = new RouteId("GET", "/orders/{id}");

    private final Series series = new Series(200);
    private final Exposition exposition = new Exposition();

    @Test
    void everyMetricGetsItsNumbers() throws IOException {
        AppenderId file = new AppenderId("logback", "FILE");
        Flow log = writes(ORDERS, "/app.log", Kind.LOG, 10)
                .calls(13)
                .failed(1)
                .wouldBlock(2)
                .nanos(1_500_000_000)
                .appender(file)
                .build();
        Snapshot snapshot = Snapshot.builder()
                .version("1.2.3")
                .javaVersion("17")
                .flows(List.of(log))
                .routes(List.of(new RouteStats(ORDERS, 2, 14, Buckets.REQUEST_SYSCALLS.observe(7, 2), false)))
                .exchanges(List.of(new ExchangeStats(ORDERS, "tcp:out:10.0.0.7:5432", 6, 0, List.of())))
                .appenders(List.of(new AppenderStats(file, 40)))
                .batches(List.of(
                        new BatchTarget("logs", "/app.log", 40, 200, Map.of("delay", 10L), 0, null),
                        new BatchTarget("reads", "/a.csv", 90, 0, Map.of("seek", 3L), 0, null)))
                .probes(List.of(new ProbeStatus("tomcat", ProbeState.ACTIVE, "")))
                .kernelReads(5)
                .kernelWrites(16)
                .build();
        Finding finding = Finding.builder("stat-storm", ORDERS, "")
                .site("a.B.c(B.java:1)", List.of())
                .build();

        String text = scrape(snapshot, finding);

        String route = "method=\"GET\",route=\"/orders/{id}\"";
        assertThat(series(text))
                .containsEntry("systally_syscalls_total{kind=\"log\"," + route + ",syscall=\"write\"}", 13.0)
                .containsEntry("systally_io_bytes_total{kind=\"log\"," + route + ",syscall=\"write\"}", 200.0)
                .containsEntry("systally_exchanges_total{" + route + ",target=\"tcp:out:10.0.0.7:5432\"}", 6.0)
                .containsEntry("systally_request_syscalls_bucket{" + route + ",le=\"5.0\"}", 0.0)
                .containsEntry("systally_request_syscalls_bucket{" + route + ",le=\"10.0\"}", 2.0)
                .containsEntry("systally_request_syscalls_sum{" + route + "}", 14.0)
                .containsEntry(
                        "systally_call_size_bytes_count{direction=\"write\",kind=\"log\",target=\"/app.log\"}", 13.0)
                .containsEntry("systally_syscall_errors_total{error=\"failed\",kind=\"log\",syscall=\"write\"}", 1.0)
                .containsEntry(
                        "systally_syscall_errors_total{error=\"would_block\",kind=\"log\",syscall=\"write\"}", 2.0)
                .containsEntry("systally_syscall_seconds_total{kind=\"log\",syscall=\"write\"}", 1.5)
                .containsEntry("systally_kernel_syscalls_total{direction=\"write\"}", 16.0)
                .containsEntry("systally_log_events_total{appender=\"FILE\",framework=\"logback\"}", 40.0)
                .containsEntry("systally_log_writes_total{appender=\"FILE\",framework=\"logback\"}", 13.0)
                .containsEntry("systally_log_bytes_total{appender=\"FILE\",framework=\"logback\"}", 200.0)
                .containsEntry("systally_batch_writes_total{mode=\"logs\",target=\"/app.log\"}", 40.0)
                .containsEntry("systally_batch_flushes_total{mode=\"logs\",reason=\"delay\",target=\"/app.log\"}", 10.0)
                .containsEntry("systally_batch_lost_bytes_total{mode=\"logs\",target=\"/app.log\"}", 0.0)
                .containsEntry("systally_batch_reads_total{mode=\"reads\",target=\"/a.csv\"}", 90.0)
                .containsEntry("systally_batch_fills_total{mode=\"reads\",reason=\"seek\",target=\"/a.csv\"}", 3.0)
                .doesNotContainKey("systally_batch_writes_total{mode=\"reads\",target=\"/a.csv\"}")
                .containsEntry("systally_probe_status{probe=\"tomcat\",state=\"active\"}", 1.0)
                .containsEntry("systally_build_info{java_version=\"17\",version=\"1.2.3\"}", 1.0)
                .containsEntry(
                        "systally_finding_active{finding=\"stat-storm\"," + route
                                + ",site=\"a.B.c(B.java:1)\",target=\"\"}",
                        1.0);
        for (Metric metric : Metric.values()) {
            assertThat(text).contains("# TYPE " + metric.fullName() + " " + metric.type() + "\n");
        }
        assertThat(scrape(snapshot)).doesNotContain("systally_finding_active");
    }

    @Test
    void theSharesAddUpToTheCap() {
        assertThat(Arrays.stream(Metric.values()).mapToInt(Metric::mostSeries).sum())
                .isLessThanOrEqualTo(10_000);
    }

    @Test
    void pastTheCapTotalsStayExactAndNoCounterFalls() throws IOException {
        Random random = new Random(1);
        long[] calls = new long[4000];
        Map<String, Double> before = Map.of();
        for (int known = 500; known <= calls.length; known *= 2) {
            for (int i = 0; i < known; i++) {
                calls[i] += random.nextInt(known) + 1;
            }
            Map<String, Double> now = series(scrape(crowded(Arrays.copyOf(calls, known), random)));

            long total = Arrays.stream(calls).sum();
            for (String name : List.of(
                    "syscalls_total",
                    "call_size_bytes_count",
                    "request_syscalls_count",
                    "log_events_total",
                    "batch_writes_total",
                    "batch_flushes_total")) {
                assertThat(sum(now, "systally_" + name + "{")).as(name).isEqualTo(total);
            }
            assertThat(sum(now, "systally_io_bytes_total{")).isEqualTo(20 * total);
            for (Metric metric : Metric.values()) {
                assertThat(now.keySet().stream().filter(key -> key.startsWith(metric.fullName())))
                        .hasSizeLessThanOrEqualTo(metric.mostSeries());
            }
            before.forEach((key, value) -> assertThat(now.get(key)).as(key).isGreaterThanOrEqualTo(value));
            before = now;
        }
        assertThat(before)
                .containsKey("systally_syscalls_total{kind=\"file\",method=\"\",route=\"(other)\",syscall=\"write\"}");
    }

    @Test
    void anEstimateThatFallsIsHeldAtItsHighest() throws IOException {
        scrape(of(writes(ORDERS, "/a", Kind.FILE, 1).nanos(2_000_000_000).build()));
        String text = scrape(
                of(writes(ORDERS, "/a", Kind.FILE, 2).nanos(1_000_000_000).build()));
        assertThat(series(text)).containsEntry("systally_syscall_seconds_total{kind=\"file\",syscall=\"write\"}", 2.0);
    }

    @Test
    void moreRoomGivesFoldedRoutesTheirSeriesAndKeepsEverySum() throws IOException {
        long[] calls = new long[300];
        Arrays.fill(calls, 5);
        Map<String, Double> before = series(scrape(crowded(calls, new Random(1))));

        series.widen(400, crowded(calls, new Random(1)));
        Arrays.fill(calls, 7);
        Map<String, Double> after = series(scrape(crowded(calls, new Random(1))));

        assertThat(before)
                .allSatisfy(
                        (name, value) -> assertThat(after.get(name)).as(name).isGreaterThanOrEqualTo(value));
        assertThat(sum(after, "systally_request_syscalls_count{")).isEqualTo(300 * 7);
        assertThat(sum(after, "systally_batch_writes_total{")).isEqualTo(300 * 7);
        assertThat(after.keySet())
                .filteredOn(name -> name.startsWith("systally_request_syscalls_count{"))
                .hasSize(301);
    }

    @Test
    void theApplicationsTextStaysText() throws IOException {
        String text = scrape(of(
                writes(ORDERS, "/a\"b\\c\nd é日😀", Kind.FILE, 1).build(),
                writes(ORDERS, "\u001b[2J\r", Kind.FILE, 1).build(),
                writes(ORDERS, "\ud800", Kind.FILE, 1).build(),
                writes(ORDERS, "\ud801", Kind.FILE, 1).build(),
                writes(ORDERS, "😀".repeat(5000), Kind.FILE, 1).build()));
        assertThat(text)
                .contains("target=\"/a\\\"b\\\\c\\nd é日😀\"", "target=\"\\\\u001b[2J\\\\u000d\"", "😀...\"")
                .doesNotContain("\u001b", "\r", "?");
        assertThat(sum(series(text), "systally_call_size_bytes_count{")).isEqualTo(5);
    }

    private static Snapshot crowded(long[] calls, Random random) {
        List<Flow> flows = new ArrayList<>();
        List<RouteStats> routes = new ArrayList<>();
        List<AppenderStats> appenders = new ArrayList<>();
        List<BatchTarget> batches = new ArrayList<>();
        for (int i = 0; i < calls.length; i++) {
            RouteId route = new RouteId("GET", "/route" + i);
            flows.add(writes(route, "/file" + i, Kind.FILE, calls[i]).build());
            routes.add(new RouteStats(route, calls[i], calls[i], Buckets.REQUEST_SYSCALLS.observe(1, calls[i]), false));
            appenders.add(new AppenderStats("logback", "appender" + i, calls[i]));
            batches.add(
                    new BatchTarget("files", "/file" + i, calls[i], 0, Map.of("reason" + i % 9, calls[i]), 0, null));
        }
        Collections.shuffle(flows, random);
        return Snapshot.builder()
                .flows(flows)
                .routes(routes)
                .appenders(appenders)
                .batches(batches)
                .build();
    }

    private static Flow.Builder writes(RouteId route, String target, Kind kind, long calls) {
        return Flow.builder(route, target, kind, "write")
                .direction(Direction.WRITE)
                .calls(calls)
                .bytes(20 * calls)
                .sizes(Buckets.CALL_SIZES.observe(20, calls));
    }

    private static Snapshot of(Flow... flows) {
        return Snapshot.builder().flows(List.of(flows)).build();
    }

    private String scrape(Snapshot snapshot, Finding... findings) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        exposition.write(
                series.read(
                        snapshot,
                        Arrays.stream(findings)
                                .map(each -> FindingStatus.active(each, 0))
                                .collect(Collectors.toList())),
                out);
        return out.toString(UTF_8);
    }

    private static Map<String, Double> series(String text) {
        Map<String, Double> series = new HashMap<>();
        for (String line : text.lines().filter(one -> !one.startsWith("#")).collect(toList())) {
            int space = line.lastIndexOf(' ');
            Double twin = series.put(line.substring(0, space), Double.valueOf(line.substring(space + 1)));
            assertThat(twin).as("a second %s", line).isNull();
        }
        return series;
    }

    private static long sum(Map<String, Double> series, String prefix) {
        return series.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(prefix))
                .mapToLong(entry -> entry.getValue().longValue())
                .sum();
    }
}
