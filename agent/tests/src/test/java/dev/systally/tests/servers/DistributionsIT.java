package dev.systally.tests.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Metrics;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Each stock server starts, serves and stops under the agent, which counts its requests. */
@ParameterizedClass
@EnumSource
class DistributionsIT {
    private static final int REQUESTS = 100;
    private static final int LOGGED = 500;
    private static final int WRITES = 7;

    @Parameter
    private Distribution distribution;

    /** Requests with the agent in the JVM, and before that. */
    private long sent;

    private long unseen;

    @Test
    void underTheFlag() throws IOException {
        try (StockServer server = distribution.startWithAgent("batch=off")) {
            sent++;
            assertServes(server, Http.get(server.url(path())), "off");
            assertStops(server);
        }
    }

    @Test
    void withBatching() throws IOException {
        try (StockServer server = distribution.startWithAgent("batch=all,batch.delay=5s")) {
            sent++;
            assertServes(server, Http.get(server.url(path())), "all");
            if (hasShop()) {
                assertLogsAreBatched(server);
            }
            assertStops(server);
        }
    }

    /** The page logs a line, and looks up paths as it is served. Jetty's own log is its stderr. */
    private void assertLogsAreBatched(StockServer server) {
        Metrics before = server.script().metrics();
        for (int i = 0; i < LOGGED; i++) {
            Http.get(server.url(path()));
        }
        List<String> logs = switch (distribution) {
            case WILDFLY -> List.of("PeriodicRotatingFileHandler", "access");
            case TOMCAT -> List.of("localhost.", "access");
            default -> List.of("access");
        };
        Await.asserted(() -> {
            Metrics gained = server.script().metrics().minus(before);
            for (String log : logs) {
                assertThat(gained.count("systally_log_events_total", "appender", log))
                        .as(log)
                        .isGreaterThanOrEqualTo(LOGGED);
                assertThat(gained.count("systally_log_writes_total", "appender", log))
                        .as(log)
                        .isLessThan(LOGGED / 10);
            }
        });
    }

    @Test
    void afterAnAttach() throws IOException {
        try (StockServer server = distribution.start()) {
            String withoutAgent = Http.get(server.url(path()));
            unseen++;
            server.attach("port=0");
            assertServes(server, withoutAgent, "off");
            server.attach("batch=all");
            assertServes(server, withoutAgent, "all");
            assertStops(server);
        }
    }

    private boolean hasShop() {
        return distribution != Distribution.KEYCLOAK;
    }

    private String path() {
        return hasShop() ? "/shop/orders/17" : "/realms/master";
    }

    private String route() {
        return hasShop() ? "/shop/orders/*" : "/realms/{realm}";
    }

    private void assertServes(StockServer server, String reply, String batch) {
        assertThat(reply).contains(hasShop() ? "order 17" : "public_key");
        server.script().awaitStderr("^\\[systally] .*batch=" + batch);
        for (int i = 0; i < REQUESTS; i++) {
            assertThat(Http.get(server.url(path()))).isEqualTo(reply);
        }
        sent += REQUESTS;

        // A request ends a little after its client has the reply.
        Await.asserted(() -> {
            Metrics metrics = server.script().metrics();
            assertThat(metrics.countBy("route", "systally_request_syscalls_count"))
                    .isEqualTo(Map.of(route(), sent));
            assertThat(Traffic.bytesWritten(metrics, route())).isGreaterThan(sent * reply.length());
        });
        Metrics metrics = server.script().metrics();
        assertThat(metrics.values("probe", "systally_probe_status", "state", "failed"))
                .isEmpty();
        assertThat(metrics.count("systally_hook_faults_total")).isZero();
        if (hasShop()) {
            assertThat(server.base().resolve("orders.txt")).hasSize((sent + unseen) * WRITES * 10);
        }
        if (hasShop() && batch.equals("off")) {
            assertThat(metrics.select("systally_call_size_bytes_count", "direction", "write"))
                    .filteredOn(series -> series.label("target").endsWith("orders.txt"))
                    .singleElement()
                    .matches(series -> series.value() == sent * WRITES);
        }
    }

    private static void assertStops(StockServer server) {
        Finished run = server.stop();
        assertThat(run.agentLines()).allMatch(line -> line.matches("\\[systally] \\S+ batch=\\w+, http\\S+"));
        assertThat(run.stdout() + run.stderr()).doesNotContain("SystallyGate", "at dev.systally", "NoClassDefFound");
    }
}
