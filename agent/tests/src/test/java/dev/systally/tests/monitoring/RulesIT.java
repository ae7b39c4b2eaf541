package dev.systally.tests.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.systally.tests.fixture.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RulesIT {
    @Test
    void promtoolAcceptsTheRules() {
        promtool("check", "rules", "--lint-fatal", Shipped.path("prometheus/rules.yml"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"records", "alerts"})
    void rulesPassTheirUnitTests(String name) {
        promtool("test", "rules", Shipped.path("prometheus/" + name + ".test.yml"));
    }

    @Test
    void promtoolAcceptsTheDemoConfigurationWithItsShortenedRules(@TempDir Path folder) throws IOException {
        String shortened = Program.of("sh", Shipped.path("prometheus/shorten-rules.sh"), "5s", "30s", "40s")
                .run()
                .succeeded()
                .stdout();
        Files.writeString(folder.resolve("demo-rules.yml"), shortened);
        String config = Shipped.text("prometheus/prometheus.yml").replace("/tmp/", "");

        promtool("check", "config", Files.writeString(folder.resolve("prometheus.yml"), config));

        assertThat(shortened).contains("[30s]").doesNotContain("[5m]");
        assertThat(Shipped.yaml(shortened).findValuesAsText("interval")).containsOnly("5s");
        assertThat(Shipped.yaml(shortened).findValuesAsText("for")).containsOnly("40s");
    }

    @Test
    void everyAlertHasACaseThatFiresAndOneThatMustNot() {
        List<JsonNode> cases = Shipped.tree("prometheus/alerts.test.yml").findValues("alert_rule_test");

        assertThat(Shipped.alerts())
                .isNotEmpty()
                .allSatisfy(alert -> assertThat(cases)
                        .filteredOn(checks -> checks.findValues("alertname").contains(alert.get("alert")))
                        .extracting(checks -> checks.findValue("exp_labels") != null)
                        .as("whether each case of %s fires", alert.get("alert"))
                        .contains(true, false));
    }

    @Test
    void everyAlertHasASeverityAFigureAndARunbookSection() {
        List<String> sections = Shipped.matches("^## (\\w+)$", Shipped.text("/docs/runbook.md"));

        assertThat(Shipped.alerts())
                .extracting(alert -> alert.get("alert").asText())
                .isEqualTo(sections);
        for (JsonNode alert : Shipped.alerts()) {
            assertThat(alert.at("/labels/severity").asText()).isIn("info", "warning", "critical");
            assertThat(alert.at("/annotations/summary").asText()).contains("$labels.job", "$value");
            assertThat(alert.at("/annotations/runbook").asText())
                    .isEqualToIgnoringCase(
                            "docs/runbook.md#" + alert.get("alert").asText());
        }
    }

    @Test
    void prometheusRuleHoldsTheSameRules() {
        JsonNode resource = Shipped.yaml(Program.of(Shipped.path("kubernetes/make-prometheus-rule.sh"))
                .run()
                .succeeded()
                .stdout());

        assertThat(resource.get("kind").asText()).isEqualTo("PrometheusRule");
        assertThat(resource.get("spec")).isEqualTo(Shipped.tree("prometheus/rules.yml"));
    }

    private static void promtool(Object... arguments) {
        Program.of("promtool", arguments).run().succeeded();
    }
}
