package dev.systally.tests.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Metrics.Series;
import dev.systally.tests.fixture.Program;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code micrometer=on}. */
class MicrometerIT {
    private static final String ROUTE = "/orders/{id:\\d+}/export";
    private static final int REQUESTS = 5;
    private static final int WRITES = 40;

    @TempDir
    Path scratch;

    @Test
    void aBareRegistryGetsTheSeriesAndItsApplicationIsStillCollected() throws IOException {
        Finished run = Stack.named("micrometer")
                .command()
                .flags("-XX:SoftRefLRUPolicyMSPerMB=0")
                .agent("micrometer=on")
                .run()
                .succeeded();

        Metrics page = Metrics.parse(run.stdout());
        assertThat(page.series()).allMatch(series -> series.label("application").equals("bare"));
        assertThat(page.syscalls("syscall", "read", "kind", "file")).isPositive();
        assertThat(page.values("le", "systally_call_size_bytes_bucket"))
                .isEqualTo(run.metrics().values("le", "systally_call_size_bytes_bucket"));
        assertThat(run.stdout()).endsWith("The class loader is collected\n");
        assertThat(run.stderr().lines()).hasSize(1);
    }

    @LongForm
    @ParameterizedTest(name = "{0}, context path {1}, by attach: {2}")
    @CsvSource({"actuator-2, '', false", "actuator-3, '', true", "actuator-4, /shop, false"})
    void actuatorsPageHasTheAgentsFiguresUntilTheDetach(String stack, String context, boolean attached)
            throws Exception {
        Jvm command = Stack.named(stack)
                .command()
                .property("server.servlet.context-path", context)
                .property("management.metrics.use-global-registry", !attached);
        try (Server server = Server.start(attached ? command : command.agent("micrometer=on"))) {
            if (attached) {
                server.attach("port=0,micrometer=on");
            }
            for (int i = 0; i < REQUESTS; i++) {
                Http.get(server.url(context + "/orders/" + WRITES + "/export"));
            }

            Await.asserted(
                    () -> assertSameFigures(page(server, context), server.jvm().metrics(), context));
            assertPromtoolAccepts(page(server, context));
            assertThat(Http.get(server.url(context + "/actuator/metrics/systally.syscalls?tag=kind:file"
                            + "&tag=syscall:write&tag=method:GET")))
                    .contains("\"value\":" + (double) (REQUESTS * WRITES));

            server.detach();
            assertThat(page(server, context).text())
                    .contains("http_server_requests")
                    .doesNotContain("systally_");
            server.attach("port=0,micrometer=on");
            Http.get(server.url(context + "/orders/" + WRITES + "/export"));
            Await.asserted(() ->
                    assertThat(page(server, context).requests("route", ROUTE)).isEqualTo(1));
            assertThat(server.jvm().stdout()).doesNotContain("WARN", "ERROR");
        }
    }

    private static void assertSameFigures(Metrics page, Metrics agents, String context) {
        assertThat(page.values("uri", "http_server_requests_seconds_count")).contains(ROUTE);
        assertThat(page.requests("route", ROUTE)).isEqualTo(REQUESTS);
        assertThat(page.syscalls("route", ROUTE, "syscall", "write", "kind", "file"))
                .isEqualTo(REQUESTS * WRITES);
        assertThat(ofTheExport(page, ROUTE)).containsExactlyInAnyOrderElementsOf(ofTheExport(agents, context + ROUTE));
        assertThat(names(page)).containsAll(names(agents));
        assertThat(page.values("application", "systally_call_size_bytes_bucket"))
                .containsExactly("shop");
    }

    /** The series that scrapes leave as they are. */
    private static List<Series> ofTheExport(Metrics metrics, String route) {
        return metrics.series().stream()
                .filter(one ->
                        one.label("route").equals(route) || one.label("target").endsWith("export.csv"))
                .filter(one -> !one.name().endsWith("_max"))
                .map(one -> {
                    Map<String, String> labels = new TreeMap<>(one.labels());
                    labels.keySet().removeAll(Set.of("application", "route"));
                    return new Series(one.name(), labels, one.value());
                })
                .toList();
    }

    private static Set<String> names(Metrics metrics) {
        return metrics.series().stream().map(Series::name).collect(Collectors.toSet());
    }

    /** Promtool has remarks of its own on the names of Spring's metrics. */
    private void assertPromtoolAccepts(Metrics page) throws IOException {
        List<String> ours =
                page.text().lines().filter(line -> line.contains("systally_")).toList();
        Program.of("promtool", "check", "metrics")
                .stdin(Redirect.from(
                        Files.write(scratch.resolve("page.prom"), ours).toFile()))
                .run()
                .succeeded();
    }

    private static Metrics page(Server server, String context) {
        return Metrics.parse(Http.get(server.url(context + "/actuator/prometheus")));
    }
}
