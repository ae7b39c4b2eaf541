package dev.systally.tests.monitoring;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.systally.tests.fixture.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.Yaml;

/** The files under collector/monitoring. A path that starts with {@code /} is from the root of the checkout. */
final class Shipped {
    static final List<String> DASHBOARDS = List.of("grafana/dashboards/fleet.json", "grafana/dashboards/service.json");

    private static final ObjectMapper JSON = new ObjectMapper();

    private Shipped() {}

    static Path path(String name) {
        return Project.root().resolve(name.startsWith("/") ? name.substring(1) : "collector/monitoring/" + name);
    }

    static String text(String name) {
        try {
            return Files.readString(path(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static JsonNode tree(String name) {
        return name.endsWith(".json") ? json(text(name)) : yaml(text(name));
    }

    static JsonNode json(String text) {
        try {
            return JSON.readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static JsonNode yaml(String text) {
        return JSON.valueToTree(new Yaml().load(text));
    }

    /** The alerts of rules.yml. */
    static List<JsonNode> alerts() {
        return tree("prometheus/rules.yml").findParents("alert");
    }

    /** A dashboard's panels, without the rows that head them. */
    static List<JsonNode> panels(JsonNode dashboard) {
        return dashboard
                .get("panels")
                .valueStream()
                .filter(panel -> !panel.get("type").asText().equals("row"))
                .toList();
    }

    /** The first group of every match. */
    static List<String> matches(String regex, String text) {
        return Pattern.compile(regex, Pattern.MULTILINE)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
