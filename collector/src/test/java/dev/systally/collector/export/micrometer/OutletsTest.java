package dev.systally.collector.export.micrometer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.export.Metric;
import dev.systally.collector.export.Reading;
import dev.systally.collector.export.Series;
import dev.systally.collector.export.prometheus.Exposition;
import dev.systally.collector.finding.Finding;
import dev.systally.collector.finding.FindingStatus;
import dev.systally.collector.model.Buckets;
import dev.systally.collector.model.Direction;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.RouteStats;
import dev.systally.collector.model.Snapshot;
import dev.systally.collector.term.Kind;
import io.micrometer.core.instrument.Clock;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.core.instrument.distribution.DistributionStatisticConfig;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OutletsTest {
    private static final String WRITES = "systally_syscalls_total{kind=\"file\",method=\"GET\",route=";

    private final List<String> messages = new ArrayList<>();
    private final Outlets outlets = new Outlets(messages::add);
    private final PrometheusMeterRegistry page = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Series series = new Series(200);
    private Map<Metric, List<Reading>> readings = traffic(10, List.of(), "/a", "/b");

    @Test
    void thePageHasTheAgentsSeriesAsTheyChange() throws IOException {
        readings = traffic(10, List.of(storm()), "/a", "/b");
        publish(page);
        assertThat(ours()).anyMatch(line -> line.startsWith("systally_finding_active"));
        assertThat(ours()).containsExactlyInAnyOrderElementsOf(agentsPage());

        readings = traffic(5_000_000_000L, List.of(), "/a", "/b", "/c\"\\");
        publish(page);
        assertThat(ours()).containsExactlyInAnyOrderElementsOf(agentsPage());
        assertThat(messages).isEmpty();
    }

    @Test
    void aRegistryInTwoCompositesCountsOnceWithTheTagsOfTheOneInUse() {
        CompositeMeterRegistry idle = new CompositeMeterRegistry().add(page);
        CompositeMeterRegistry busy = new CompositeMeterRegistry().add(new CompositeMeterRegistry().add(page));
        idle.config().commonTags("way", "idle");
        busy.config().commonTags("way", "busy").meterFilter(MeterFilter.denyNameStartsWith("systally.io"));
        busy.counter("own");

        publish(idle, busy, page);

        assertThat(ours())
                .filteredOn(line -> line.startsWith("systally_syscalls_total"))
                .containsExactlyInAnyOrder(
                        WRITES + "\"/a\",syscall=\"write\",way=\"busy\"} 10.0",
                        WRITES + "\"/b\",syscall=\"write\",way=\"busy\"} 10.0");
        assertThat(page.scrape()).doesNotContain("systally_io");
        assertThat(busy.getMeters()).hasSize(1);
    }

    @Test
    void registriesThatShareAPageWriteItOnce() throws IOException {
        MeterRegistry twin =
                new PrometheusMeterRegistry(PrometheusConfig.DEFAULT, page.getPrometheusRegistry(), Clock.SYSTEM);

        publish(page, twin);
        publish(twin, page);

        assertThat(ours()).containsExactlyInAnyOrderElementsOf(agentsPage());
        assertThat(twin.getMeters()).isEmpty();
    }

    @Test
    void seriesThatALateFilterMergesAreAddedUp() {
        publish(page);
        page.config().meterFilter(MeterFilter.ignoreTags("route"));
        publish(page);

        assertThat(ours())
                .contains(
                        "systally_syscalls_total{kind=\"file\",method=\"GET\",syscall=\"write\"} 20.0",
                        "systally_request_syscalls_bucket{method=\"GET\",le=\"1.0\"} 20")
                .noneMatch(line -> line.contains("route="));
    }

    @Test
    void percentileHistogramsEverywhereAddNoBucket() throws IOException {
        configure(DistributionStatisticConfig.builder().percentilesHistogram(true));

        publish(page);

        assertThat(ours()).containsExactlyInAnyOrderElementsOf(agentsPage());
    }

    @Test
    void otherBucketsLeaveTheCountAndTheSum() {
        configure(DistributionStatisticConfig.builder().serviceLevelObjectives(7));

        publish(page);
        publish(page);

        assertThat(ours())
                .contains("systally_request_syscalls_count_total{method=\"GET\",route=\"/a\"} 10.0")
                .noneMatch(line -> line.contains("_bucket"));
        assertThat(messages).singleElement().asString().contains("only the counts and sums");
    }

    @Test
    void anotherKindOfRegistryGetsCountersWithNoEmptyTagOnceItIsInUse() {
        MeterRegistry simple = new SimpleMeterRegistry();
        readings = traffic(10, List.of(storm()), "/a");
        publish(simple);
        assertThat(simple.getMeters()).isEmpty();

        simple.counter("own");
        publish(simple);

        assertThat(simple.get("systally.request.syscalls.sum").functionCounters())
                .extracting(FunctionCounter::count)
                .containsExactly(10.0, 10.0);
        assertThat(simple.get("systally.finding.active").gauge().getId().getTags())
                .hasSize(3);
    }

    @Test
    void routesLoseTheContextPathThatUriTagsLack() {
        List.of("/orders", "/admin/orders", "/actuator/health", "UNKNOWN").forEach(this::timeRequest);
        readings = traffic(10, List.of(), "/shop/orders", "/shop/admin/orders", "/actuator/health", "/shopping");

        publish(page);

        assertThat(routes()).contains("/orders", "/admin/orders", "/actuator/health", "/shopping");
        assertThat(routes()).noneMatch(route -> route.startsWith("/shop/"));
    }

    @Test
    void aRouteThatOnlyEndsLikeAUriTagStaysWhole() {
        List.of("/orders", "/a", "/b").forEach(this::timeRequest);
        readings = traffic(10, List.of(), "/a", "/b", "/admin/orders");

        publish(page);

        assertThat(routes()).containsExactlyInAnyOrder("/a", "/b", "/admin/orders");
    }

    @Test
    void aClearedRegistryIsFilledAgainAndAWithdrawalIsForGood() throws IOException {
        publish(page);
        page.clear();
        page.counter("own").increment();
        String alone = page.scrape();
        publish(page);
        assertThat(ours()).containsExactlyInAnyOrderElementsOf(agentsPage());

        outlets.withdraw();
        publish(page);

        assertThat(page.scrape()).isEqualTo(alone);
    }

    @Test
    void aFilterThatThrowsCostsOnlyItsOwnRegistryOurSeries() {
        page.config().meterFilter(MeterFilter.deny(id -> {
            if (id.getName().equals("systally.request.syscalls")) {
                throw new IllegalStateException("unknown meter");
            }
            return false;
        }));
        page.counter("own");
        String alone = page.scrape();
        MeterRegistry other = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

        publish(page, other);
        publish(page, other);

        assertThat(page.scrape()).isEqualTo(alone);
        assertThat(other.find("systally.request.syscalls").summaries()).hasSize(2);
        assertThat(messages).singleElement().asString().endsWith("unknown meter");
    }

    private void configure(DistributionStatisticConfig.Builder everywhere) {
        page.config().meterFilter(new MeterFilter() {
            @Override
            public DistributionStatisticConfig configure(Meter.Id id, DistributionStatisticConfig config) {
                return everywhere.build().merge(config);
            }
        });
    }

    private void timeRequest(String uri) {
        page.timer("http.server.requests", "uri", uri);
    }

    private List<String> routes() {
        return page.find("systally.syscalls").meters().stream()
                .map(meter -> meter.getId().getTag("route"))
                .collect(toList());
    }

    private void publish(Object... seen) {
        outlets.publish(List.of(seen), true, () -> readings);
    }

    private List<String> ours() {
        return samples(page.scrape());
    }

    private List<String> agentsPage() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new Exposition().write(readings, out);
        return samples(out.toString(UTF_8));
    }

    /** Micrometer adds a maximum to each histogram, and the client writes an info's 1 without a point. */
    private static List<String> samples(String text) {
        return text.lines()
                .filter(line -> line.startsWith("systally_") && !line.contains("_max{"))
                .map(line -> line.startsWith("systally_build_info") ? line.replace("} 1.0", "} 1") : line)
                .collect(toList());
    }

    private Map<Metric, List<Reading>> traffic(long calls, List<FindingStatus> findings, String... templates) {
        List<Flow> flows = new ArrayList<>();
        List<RouteStats> routes = new ArrayList<>();
        for (String template : templates) {
            flows.add(Flow.builder(route(template), "/out", Kind.FILE, "write")
                    .direction(Direction.WRITE)
                    .calls(calls)
                    .bytes(99_000 * (calls - 3))
                    .sizes(Buckets.CALL_SIZES.observe(0, 3).observe(99_000, calls - 3))
                    .build());
            routes.add(
                    new RouteStats(route(template), calls, calls, Buckets.REQUEST_SYSCALLS.observe(1, calls), false));
        }
        return series.read(Snapshot.builder().flows(flows).routes(routes).build(), findings);
    }

    private static FindingStatus storm() {
        return FindingStatus.active(
                Finding.builder("stat-storm", route("/a"), "").build(), 0);
    }

    private static RouteId route(String template) {
        return new RouteId("GET", template);
    }
}
