package dev.systally.tests.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Program;
import dev.systally.tests.fixture.Running;
import dev.systally.tests.fixture.Shop;
import java.io.IOException;
import java.io.Writer;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Times the shipped rules on real Prometheus, over 1,000 copies of a real scrape of the shop. */
@EnabledIfSystemProperty(named = "systally.fleet", matches = "true", disabledReason = "takes three minutes")
class FleetIT {
    private static final int INSTANCES = 1000;
    private static final int JOBS = 50;

    /** A window of five minutes holds ten scrapes at the usual 30 s. Scraping faster gets there sooner. */
    private static final int SCRAPES = 10;

    private static final Duration SCRAPE_INTERVAL = Duration.ofSeconds(10);
    private static final Duration LIMIT = Duration.ofMinutes(6);
    private static final List<String> ROUTES = List.of(
            "/products/1 /checkout /export /catalog /settings /gallery /payments /feed /stock /manual /receipt /shipping"
                    .split(" "));

    @TempDir
    Path folder;

    private long bodySecond = -1;
    private byte[] body = {};

    @Test
    void rulesEvaluateInsideTheirInterval() throws IOException {
        Metrics scrape = scrapeTheShop();
        backfillYesterday(scrape);
        HttpServer fleet = serve(scrape);
        try (Running server = startPrometheus(fleet.getAddress().getPort())) {
            Prometheus prometheus = new Prometheus(URI.create("http://"
                    + server.awaitStderr("Listening on.*?(127\\.0\\.0\\.1:\\d+)")
                            .group(1)));
            server.awaitStderr("Server is ready");
            String full = "count(sum_over_time(up[5m]) >= " + SCRAPES + ") == " + INSTANCES;
            awaitGently("full windows", () -> !prometheus.query(full).isEmpty());
            Instant filled = Instant.now();
            awaitGently(
                    "an evaluation of each group",
                    () -> prometheus
                            .ruleGroups()
                            .valueStream()
                            .allMatch(group -> OffsetDateTime.parse(
                                            group.get("lastEvaluation").asText())
                                    .toInstant()
                                    .isAfter(filled)));

            report(prometheus, server);
        } finally {
            fleet.stop(0);
        }
    }

    private static void report(Prometheus prometheus, Running server) {
        Metrics own = Metrics.parse(Http.get(prometheus.url().resolve("/metrics")));
        System.out.printf(
                "%,d instances, %,d series; Prometheus is resident in %,d MB%n",
                INSTANCES,
                own.count("prometheus_tsdb_head_series"),
                server.proc().residentBytes() / 1_000_000);
        for (JsonNode group : prometheus.ruleGroups()) {
            double seconds = group.get("evaluationTime").asDouble();
            System.out.printf("%s: %.2f s of its %s s%n", group.get("name").asText(), seconds, group.get("interval"));
            assertThat(seconds).isLessThan(group.get("interval").asDouble());
            assertThat(group.findValuesAsText("health")).containsOnly("ok");
        }
        assertThat(own.count("prometheus_rule_group_iterations_missed_total")).isZero();
        assertThat(prometheus.values("count(count by (job) (job_route:systally_syscalls_per_request:ratio_rate5m))"))
                .containsExactly((double) JOBS);
    }

    private static Metrics scrapeTheShop() {
        try (Shop shop = Shop.start(Shop.command().agent("batch=logs"))) {
            ROUTES.forEach(route -> shop.get(route, 20));
            return shop.metrics();
        }
    }

    /** One alert looks back over a day of two recorded sums. */
    private void backfillYesterday(Metrics scrape) throws IOException {
        Path file = folder.resolve("yesterday.txt");
        long now = Instant.now().getEpochSecond();
        try (Writer out = Files.newBufferedWriter(file)) {
            for (String sum : List.of("request_syscalls", "requests")) {
                for (int job = 0; job < JOBS; job++) {
                    for (String route : scrape.values("route", "systally_request_syscalls_count")) {
                        String series =
                                "job_route:systally_%s:rate5m{job=\"service-%d\",method=\"GET\",route=\"%s\"} 20 "
                                        .formatted(sum, job, route);
                        for (long time = now - 25 * 3600; time < now - 3600; time += 60) {
                            out.write(series + time + "\n");
                        }
                    }
                }
            }
            out.write("# EOF\n");
        }
        Program.of("promtool", "tsdb", "create-blocks-from", "--max-block-duration=18h", "openmetrics", file, "data")
                .directory(folder)
                .run()
                .succeeded();
    }

    private HttpServer serve(Metrics scrape) throws IOException {
        long start = System.nanoTime();
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), INSTANCES);
        server.createContext("/", exchange -> {
            try (exchange) {
                byte[] text = bodyAt(scrape, (System.nanoTime() - start) / 1_000_000_000);
                exchange.getResponseHeaders().add("Content-Type", "text/plain; version=0.0.4");
                exchange.sendResponseHeaders(200, text.length);
                exchange.getResponseBody().write(text);
            }
        });
        server.setExecutor(Executors.newFixedThreadPool(4));
        server.start();
        return server;
    }

    /** Each second, every counter gains what the real shop counted in all. */
    private synchronized byte[] bodyAt(Metrics scrape, long second) {
        if (second > bodySecond) {
            StringBuilder text = new StringBuilder();
            for (String line : scrape.text().split("\n")) {
                if (line.matches("\\w+_(total|bucket|count|sum)[{ ].*")) {
                    int value = line.lastIndexOf(' ') + 1;
                    text.append(line, 0, value).append(Double.parseDouble(line.substring(value)) * (second + 1));
                } else {
                    text.append(line);
                }
                text.append('\n');
            }
            body = text.toString().getBytes(UTF_8);
            bodySecond = second;
        }
        return body;
    }

    private Running startPrometheus(int port) throws IOException {
        StringBuilder config =
                new StringBuilder("""
                global: {scrape_interval: %ds}
                rule_files: ['%s']
                scrape_configs:
                  - job_name: fleet
                    static_configs:
                """.formatted(SCRAPE_INTERVAL.toSeconds(), Shipped.path("prometheus/rules.yml")));
        for (int i = 0; i < INSTANCES; i++) {
            config.append("      - {targets: ['127.0.0.1:%d'], labels: {job: service-%d, instance: jvm-%d}}\n"
                    .formatted(port, i % JOBS, i));
        }
        Files.writeString(folder.resolve("prometheus.yml"), config);
        return Program.of(
                        "prometheus",
                        "--config.file=prometheus.yml",
                        "--storage.tsdb.path=data",
                        "--web.listen-address=127.0.0.1:0")
                .directory(folder)
                .start();
    }

    /** Asks seldom, so that the asking is no part of the load. */
    private static void awaitGently(String what, BooleanSupplier condition) {
        Await.until(what, LIMIT, () -> {
            Thread.sleep(2000);
            return condition.getAsBoolean();
        });
    }
}
