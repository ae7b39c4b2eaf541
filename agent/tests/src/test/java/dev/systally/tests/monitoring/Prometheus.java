package dev.systally.tests.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.systally.tests.fixture.Http;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;

/** The HTTP API of a Prometheus that a test started. */
record Prometheus(URI url) {
    JsonNode query(String expression) {
        return get("query?query=" + URLEncoder.encode(expression, UTF_8)).get("result");
    }

    /** The last minute, as a graph asks for it. */
    JsonNode queryRange(String expression) {
        long now = Instant.now().getEpochSecond();
        return get("query_range?step=1&start=" + (now - 60) + "&end=" + now + "&query="
                        + URLEncoder.encode(expression, UTF_8))
                .get("result");
    }

    List<Double> values(String expression) {
        return query(expression)
                .valueStream()
                .map(series -> series.at("/value/1").asDouble())
                .toList();
    }

    JsonNode labelValues(String selector, String label) {
        return get("label/" + label + "/values?match%5B%5D=" + URLEncoder.encode(selector, UTF_8));
    }

    JsonNode ruleGroups() {
        return get("rules").get("groups");
    }

    private JsonNode get(String path) {
        return Shipped.json(Http.get(url.resolve("/api/v1/" + path))).get("data");
    }
}
