package dev.systally.tests.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Outside;
import dev.systally.tests.fixture.Program;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** One run of {@code samples/demo.sh --monitor}: two shops, real Prometheus and real Alertmanager. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@LongForm
class StackIT {
    private static final String WINDOW = "6s";
    private static final Set<String> FAILURE_PANELS = Set.of("Lost bytes");

    @TempDir
    static Path temporary;

    private static Webhook webhook;
    private static Running stack;
    private static Prometheus prometheus;

    @BeforeAll
    static void start() throws IOException {
        Path script = Shipped.path("/samples/monitoring/stack.sh");
        Finished check = Program.of(script, "--check").run();
        Outside.require(check.exitCode() == 0, check.stderr());
        webhook = new Webhook();
        stack = Program.of(script, "--interval", 1, "--minutes", 10, "--webhook", webhook.url())
                .env("TMPDIR", temporary)
                .env("JAVA_HOME", System.getProperty("java.home"))
                .start();
        prometheus = new Prometheus(url("Prometheus"));
    }

    @AfterAll
    static void stop() {
        if (stack != null) {
            stack.close();
            webhook.close();
        }
    }

    @Test
    @Order(1)
    void unbufferedLoggingReachesTheWebhookAndNamesTheAppender() {
        stack.await(
                "both appenders' alerts", () -> webhook.loggingAlerts("shop").size() == 2);

        Map<String, JsonNode> alerts = webhook.loggingAlerts("shop");
        assertThat(alerts).containsOnlyKeys("CONSOLE", "FILE");
        alerts.forEach(
                (appender, alert) -> assertThat(alert.at("/annotations/summary").asText())
                        .matches("shop: logback appender " + appender + " makes \\d{3,} write syscalls a second.*"));
    }

    @ParameterizedTest
    @Order(2)
    @FieldSource("dev.systally.tests.monitoring.Shipped#DASHBOARDS")
    void everyPanelHasData(String file) {
        for (JsonNode panel : Shipped.panels(Shipped.tree(file))) {
            String title = panel.get("title").asText();
            for (JsonNode target : panel.get("targets")) {
                String query = expand(target.get("expr").asText(), Map.of());
                Await.asserted(() -> {
                    JsonNode result =
                            target.path("instant").asBoolean() ? prometheus.query(query) : prometheus.queryRange(query);
                    if (!FAILURE_PANELS.contains(title)) {
                        assertThat(result).as("%s: %s", title, query).isNotEmpty();
                    }
                    for (String label : Shipped.matches(
                            "\\{\\{(\\w+)}}", target.path("legendFormat").asText())) {
                        assertThat(result.findValues(label))
                                .as("%s in %s", label, title)
                                .isNotEmpty();
                    }
                });
            }
        }
    }

    @ParameterizedTest
    @Order(2)
    @FieldSource("dev.systally.tests.monitoring.Shipped#DASHBOARDS")
    void everyVariableHasValues(String file) {
        for (JsonNode variable : Shipped.tree(file).at("/templating/list")) {
            if (!variable.get("type").asText().equals("datasource")) {
                Matcher query = Pattern.compile("label_values\\((.*), (\\w+)\\)")
                        .matcher(variable.get("query").asText());
                assertThat(query.matches()).as(variable.toString()).isTrue();
                assertThat(prometheus.labelValues(expand(query.group(1), Map.of()), query.group(2)))
                        .as(query.group())
                        .hasSizeGreaterThan(1);
            }
        }
    }

    /** A misspelt name would leave a failure panel empty, or an alert silent, for ever. */
    @Test
    @Order(2)
    void everyMetricThatAPanelOrRuleNamesIsExported() {
        String files = Shipped.text("prometheus/rules.yml")
                + Shipped.text(Shipped.DASHBOARDS.get(0))
                + Shipped.text(Shipped.DASHBOARDS.get(1));

        Await.asserted(() -> assertThat(prometheus.labelValues("{job=~\".+\"}", "__name__"))
                .extracting(JsonNode::asText)
                .containsAll(Shipped.matches("(?<![:\\w])(systally_\\w+)", files)));
    }

    @Test
    @Order(2)
    void everyRuleEvaluatesAndEveryRecordHasData() {
        assertThat(prometheus.ruleGroups().findValuesAsText("health")).containsOnly("ok");
        for (String name : Shipped.tree("prometheus/rules.yml").findValuesAsText("record")) {
            Await.asserted(() -> assertThat(prometheus.query(name)).as(name).isNotEmpty());
        }
    }

    @Test
    @Order(2)
    void thePanelsShowTheTrueFigureOfTheCsvRoute() {
        Map<String, String> chosen = Map.of("job", "shop", "route", "/export");
        String mean = expand(panelQuery("Syscalls per request"), chosen);
        String bySyscall = expand(panelQuery("Syscalls per request, by syscall"), chosen);
        URI scrape = url("Counting agent").resolve("metrics");
        Metrics before = Metrics.parse(Http.get(scrape));

        Await.asserted(() -> {
            Metrics since = Metrics.parse(Http.get(scrape)).minus(before);
            double counted =
                    since.sum("systally_request_syscalls_sum", "route", "/export") / since.requests("route", "/export");
            // The shop writes 200 rows. The rest is the request, the reply, and opening and closing the file.
            assertThat(counted).isBetween(202.0, 215.0);
            assertThat(prometheus.values(mean))
                    .singleElement()
                    .satisfies(shown -> assertThat(shown).isCloseTo(counted, within(1.0)));
            assertThat(prometheus.values("(" + bySyscall
                            + ") and on (syscall, kind) systally_syscalls_total{syscall='write', kind='file'}"))
                    .singleElement()
                    .satisfies(shown -> assertThat(shown).isCloseTo(200, within(1.0)));
        });
    }

    @Test
    @Order(3)
    void theAlertResolvesOnceTheShopBatchesItsLogs() {
        stack.await("the alerts to be firing", () -> statuses().equals(List.of("firing", "firing")));

        Jvm.cli("attach", stack.awaitStdout("attach (\\d+) batch=logs").group(1), "batch=logs")
                .run()
                .succeeded();

        stack.await("the alerts to resolve", () -> statuses().equals(List.of("resolved", "resolved")));
        assertLogsHardWithFewWrites("shop");
    }

    @Test
    @Order(4)
    void theBatchingShopNeverRaisedIt() {
        assertLogsHardWithFewWrites("shop-batching");
        assertThat(webhook.loggingAlerts("shop-batching")).isEmpty();
    }

    @Test
    @Order(5)
    void stoppingTheScriptLeavesNothingBehind() {
        List<ProcessHandle> started = stack.process().descendants().toList();

        stack.stop().succeeded();

        assertThat(started).hasSizeGreaterThanOrEqualTo(5);
        Await.asserted(() -> assertThat(started).noneMatch(ProcessHandle::isAlive));
        assertThat(temporary).isEmptyDirectory();
    }

    /** So it is batching that keeps the alert away, and not a lack of traffic. */
    private static void assertLogsHardWithFewWrites(String job) {
        String rate = "job_appender:systally_log_%s:rate5m{job='" + job + "'}";
        Await.asserted(() -> assertThat(
                        prometheus.query(rate.formatted("events") + " > 100 > 5 * " + rate.formatted("writes")))
                .hasSize(2));
    }

    private static List<String> statuses() {
        return webhook.loggingAlerts("shop").values().stream()
                .map(alert -> alert.get("status").asText())
                .toList();
    }

    private static URI url(String name) {
        return URI.create(stack.awaitStdout("^  " + name + " +(http\\S+)").group(1));
    }

    private static String panelQuery(String title) {
        return Shipped.panels(Shipped.tree("grafana/dashboards/service.json")).stream()
                .filter(panel -> panel.get("title").asText().equals(title))
                .findFirst()
                .orElseThrow()
                .at("/targets/0/expr")
                .asText();
    }

    /** Fills in variables as Grafana does. One that is not chosen is at All. */
    private static String expand(String query, Map<String, String> chosen) {
        String expanded = query.replace("$__rate_interval", WINDOW);
        for (JsonNode variable : Shipped.tree("grafana/dashboards/service.json").findParents("allValue")) {
            String name = variable.get("name").asText();
            expanded = expanded.replace(
                    "$" + name,
                    chosen.getOrDefault(name, variable.get("allValue").asText()));
        }
        assertThat(expanded).doesNotContain("$");
        return expanded;
    }
}
