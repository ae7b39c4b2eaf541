package dev.systally.tests.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Program;
import dev.systally.tests.fixture.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** What can be checked without Grafana. {@link StackIT} runs the queries. */
class DashboardsIT {
    private static final String DASHBOARDS = "dev.systally.tests.monitoring.Shipped#DASHBOARDS";

    @Test
    void grafanasTypesAcceptTheDashboardsAndRefuseMistakes() throws IOException {
        Path folder = installTypes();
        String fleet = Shipped.text(Shipped.DASHBOARDS.get(0));
        declare(folder, "fleet", fleet);
        declare(folder, "service", Shipped.text(Shipped.DASHBOARDS.get(1)));
        declare(folder, "wrong-key", fleet.replace("\"reduceOptions\"", "\"reduceOption\""));
        declare(folder, "wrong-type", fleet.replace("\"decimals\": 0", "\"decimals\": \"0\""));
        declare(folder, "wrong-value", fleet.replace("\"absolute\"", "\"absolutely\""));

        Finished tsc = Program.of("node", "node_modules/typescript/bin/tsc", "--pretty", "false")
                .directory(folder)
                .run();

        assertThat(Shipped.matches("^(\\S+)\\(\\d+,\\d+\\): error", tsc.stdout()))
                .as(tsc.toString())
                .containsOnly("wrong-key.ts", "wrong-type.ts", "wrong-value.ts");
    }

    @ParameterizedTest
    @FieldSource(DASHBOARDS)
    void dataSourceJobAndInstanceAreVariables(String file) {
        JsonNode dashboard = Shipped.tree(file);
        JsonNode variables = dashboard.at("/templating/list");

        assertThat(variables.findValuesAsText("name")).startsWith("datasource", "job", "instance");
        assertThat(variables.get(0).get("type").asText()).isEqualTo("datasource");
        for (JsonNode variable : List.of(variables.get(1), variables.get(2))) {
            assertThat(variable.get("multi").asBoolean()).isTrue();
            assertThat(variable.get("includeAll").asBoolean()).isTrue();
            assertThat(variable.get("allValue").asText()).isEqualTo(".+");
        }
        assertThat(dashboard.findValues("datasource"))
                .extracting(source -> source.get("uid").asText())
                .containsOnly("${datasource}");
    }

    @ParameterizedTest
    @FieldSource(DASHBOARDS)
    void everyPanelHasATitleADescriptionAndAUnit(String file) {
        assertThat(Shipped.panels(Shipped.tree(file))).isNotEmpty().allSatisfy(panel -> {
            for (String field : List.of("/title", "/description", "/fieldConfig/defaults/unit", "/datasource/uid")) {
                assertThat(panel.at(field).asText()).as(field).isNotBlank();
            }
            assertThat(panel.get("targets").findValuesAsText("refId"))
                    .isNotEmpty()
                    .doesNotHaveDuplicates();
        });
    }

    @ParameterizedTest
    @FieldSource(DASHBOARDS)
    void everyQueryFiltersByJobAndInstanceAndNeedsNoRecordingRule(String file) {
        assertThat(Shipped.tree(file).findValuesAsText("expr")).isNotEmpty().allSatisfy(query -> {
            assertThat(query).doesNotContain(":systally_");
            assertThat(Shipped.matches("systally_\\w+(\\{[^}]*}|)", query))
                    .isNotEmpty()
                    .allSatisfy(labels -> assertThat(labels).contains("job=~\"$job\"", "instance=~\"$instance\""));
            assertThat(Shipped.matches("}\\[([^]]*)]", query)).isSubsetOf("$__rate_interval");
        });
    }

    @ParameterizedTest
    @FieldSource(DASHBOARDS)
    void panelsHaveTheirOwnIdsAndPlaces(String file) {
        List<Integer> ids = new ArrayList<>();
        List<Integer> cells = new ArrayList<>();
        for (JsonNode panel : Shipped.tree(file).get("panels")) {
            ids.add(panel.get("id").asInt());
            JsonNode place = panel.get("gridPos");
            int left = place.get("x").asInt();
            int width = place.get("w").asInt();
            assertThat(left + width).isLessThanOrEqualTo(24);
            for (int cell = 0; cell < width * place.get("h").asInt(); cell++) {
                cells.add(24 * (place.get("y").asInt() + cell / width) + left + cell % width);
            }
        }

        assertThat(ids).doesNotHaveDuplicates();
        assertThat(cells).doesNotHaveDuplicates();
    }

    private static Path installTypes() throws IOException {
        Path source = Shipped.path("/agent/tests/src/test/dashboard-types");
        Path folder = Files.createDirectories(Project.target().resolve("dashboard-types"));
        for (String name : List.of("package.json", "package-lock.json", "tsconfig.json", "dashboard.ts")) {
            Files.copy(source.resolve(name), folder.resolve(name), StandardCopyOption.REPLACE_EXISTING);
        }
        Program.of("npm", "ci", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund")
                .directory(folder)
                .run()
                .succeeded();
        return folder;
    }

    /** TypeScript refuses unknown keys only in a literal, so the JSON is pasted into one. */
    private static void declare(Path folder, String name, String json) throws IOException {
        Files.writeString(
                folder.resolve(name + ".ts"),
                "import type { DashboardJson } from './dashboard';\nexport const json: DashboardJson = " + json);
    }
}
