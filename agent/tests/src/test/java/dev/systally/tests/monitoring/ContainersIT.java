package dev.systally.tests.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.systally.tests.fixture.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** docker-compose.yml, the Dockerfile and the Kubernetes example, as far as they can be checked with no engine. */
class ContainersIT {
    private static final JsonNode SERVICES = Shipped.tree("/docker-compose.yml").get("services");
    private static final String DOCKERFILE = Shipped.text("Dockerfile");

    /** The ports that the makers of these images document. */
    private static final Map<String, String> IMAGE_PORTS =
            Map.of("prom/prometheus", "9090", "prom/alertmanager", "9093", "grafana/grafana", "3000");

    @Test
    void composeAcceptsTheFile() {
        assertThat(Program.of("docker-compose", "-f", Shipped.path("/docker-compose.yml"), "config", "-q")
                        .run()
                        .succeeded()
                        .stderr())
                .isEmpty();
    }

    @Test
    void servicesArePinnedCheckedUnprivilegedAndPublishedOnLoopbackOnly() {
        List<String> images = new ArrayList<>(SERVICES.findValuesAsText("image"));
        images.addAll(Shipped.matches("^FROM (\\S+)", DOCKERFILE));
        List<String> published = new ArrayList<>();
        for (JsonNode service : SERVICES) {
            assertThat(service.path("user").asText()).isNotIn("", "0", "root");
            assertThat(service.at("/healthcheck/test")).isNotEmpty();
            for (JsonNode port : service.path("ports")) {
                String[] parts = port.asText().split(":");
                assertThat(parts).hasSize(3).startsWith("127.0.0.1");
                assertThat(listening(service)).contains(parts[2]);
                published.add(parts[1]);
            }
        }

        assertThat(images).allMatch(image -> image.matches("[\\w/-]+:v?\\d+\\.\\d+\\.\\d+.*"));
        assertThat(published).isNotEmpty().doesNotHaveDuplicates();
    }

    @Test
    void everyAddressIsAPortOfAService() {
        String address = "(?:\"|//)([a-z-]+:\\d+|127\\.0\\.0\\.1:\\d+)(?![\\d:])";
        for (Map.Entry<String, JsonNode> service : SERVICES.properties()) {
            assertThat(Shipped.matches(address, service.getValue().toString()))
                    .isNotEmpty()
                    .allSatisfy(found -> assertServed(found.replace("127.0.0.1", service.getKey())));
            service.getValue()
                    .path("depends_on")
                    .fieldNames()
                    .forEachRemaining(
                            name -> assertThat(SERVICES.has(name)).as(name).isTrue());
        }
        String configuration = Shipped.text("prometheus/prometheus.yml")
                + Shipped.text("grafana/provisioning/datasources/prometheus.yml");

        assertThat(Shipped.matches(address, configuration)).hasSize(4).allSatisfy(ContainersIT::assertServed);
    }

    @Test
    void everyPathInAContainerIsMountedOrCopiedThere() {
        for (JsonNode service : SERVICES) {
            for (String path : Shipped.matches("(/etc/[\\w./-]+)", service.toString())) {
                assertThat(mounted(service, path)).exists();
            }
        }
        String provider = Shipped.tree("grafana/provisioning/dashboards/systally.yml")
                .at("/providers/0/options/path")
                .asText();
        assertThat(mounted(SERVICES.get("grafana"), provider + "/fleet.json")).exists();
        assertThat(SERVICES.at("/prometheus/command/0").asText())
                .contains("> "
                        + Shipped.tree("prometheus/prometheus.yml")
                                .at("/rule_files/0")
                                .asText());
        assertThat(Shipped.matches("(/app/[\\w.]+)", SERVICES + DOCKERFILE))
                .isSubsetOf(Shipped.matches("^COPY .* (/\\S+)$", DOCKERFILE));
    }

    @Test
    void theBuildFindsWhatItNames() {
        assertThat(Shipped.matches("^COPY --from=build /src(\\S+)", DOCKERFILE))
                .isNotEmpty()
                .allSatisfy(path -> assertThat(Shipped.path(path)).isRegularFile());
        assertThat(Shipped.matches(" -pl (\\S+)", DOCKERFILE).get(0).split(","))
                .allSatisfy(module ->
                        assertThat(Shipped.path("/" + module + "/pom.xml")).exists());
        assertThat(SERVICES.findValuesAsText("dockerfile")).containsOnly("collector/monitoring/Dockerfile");
        assertThat(SERVICES.findValuesAsText("target")).isSubsetOf(Shipped.matches(" AS (\\w+)$", DOCKERFILE));
    }

    @Test
    void everyVariableOfTheAgentIsAnOption() {
        String files = Shipped.text("/docker-compose.yml") + Shipped.text("kubernetes/deployment.yml");
        String options = Shipped.text("/agent/src/main/java/dev/systally/config/Option.java");

        assertThat(Shipped.matches("SYSTALLY_(\\w+)", files))
                .isNotEmpty()
                .isSubsetOf(Shipped.matches("^    ([A-Z_]+)\\(", options));
    }

    @Test
    void grafanaKnowsTheScrapeInterval() {
        assertThat(Shipped.tree("grafana/provisioning/datasources/prometheus.yml")
                        .findValue("timeInterval"))
                .isEqualTo(Shipped.tree("prometheus/prometheus.yml").at("/global/scrape_interval"));
    }

    @Test
    void grafanaKeepsThePluginsOfItsImage() {
        assertThat(SERVICES.at("/grafana/environment/GF_PLUGINS_PREINSTALL_AUTO_UPDATE")
                        .asText())
                .isEqualTo("false");
    }

    @Test
    void thePodGetsTheJarAndItsMonitorFindsIt() {
        JsonNode pod = Shipped.tree("kubernetes/deployment.yml").at("/spec/template");
        JsonNode monitor = Shipped.tree("kubernetes/pod-monitor.yml").get("spec");
        JsonNode copy = pod.at("/spec/initContainers/0");
        JsonNode application = pod.at("/spec/containers/0");

        assertThat(DOCKERFILE).contains(" " + copy.at("/command/1").asText() + "\n");
        assertThat(copy.at("/command/2").asText())
                .startsWith(copy.findValue("mountPath").asText() + "/");
        assertThat(application.findValuesAsText("value"))
                .contains("-javaagent:" + copy.at("/command/2").asText());
        assertThat(application.findValues("mountPath")).contains(copy.findValue("mountPath"));
        assertThat(application.get("volumeMounts").findValues("name"))
                .isEqualTo(pod.at("/spec/volumes").findValues("name"));
        assertThat(pod.at("/metadata/labels").properties())
                .containsAll(monitor.at("/selector/matchLabels").properties())
                .anyMatch(label -> label.getKey().equals(monitor.get("jobLabel").asText()));
        assertThat(application.get("ports"))
                .filteredOn(port -> port.get("name").equals(monitor.findValue("port")))
                .extracting(port -> port.get("containerPort").asInt())
                .containsExactly(17970);
    }

    private static void assertServed(String address) {
        String[] parts = address.split(":");
        assertThat(SERVICES.has(parts[0])).as("a service for " + address).isTrue();
        assertThat(listening(SERVICES.get(parts[0]))).as(address).contains(parts[1]);
    }

    private static List<String> listening(JsonNode service) {
        if (service.has("image")) {
            return List.of(IMAGE_PORTS.get(service.get("image").asText().split(":")[0]));
        }
        List<String> ports = new ArrayList<>(Shipped.matches("-Dserver.port=(\\d+)", DOCKERFILE));
        if (service.at("/environment/SYSTALLY_HOST").asText().equals("0.0.0.0")) {
            ports.add("17970");
        }
        return ports;
    }

    /** The file in the checkout that a container sees at this path. */
    private static Path mounted(JsonNode service, String path) {
        for (JsonNode volume : service.path("volumes")) {
            String[] parts = volume.asText().split(":");
            if (Path.of(path).startsWith(parts[1])) {
                return Shipped.path("/" + parts[0] + path.substring(parts[1].length()));
            }
        }
        throw new AssertionError("No volume holds " + path);
    }
}
