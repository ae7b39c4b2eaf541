package dev.systally.tests.libc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** A JSON report, as far as {@code count=all} goes. */
record Counts(JsonNode json) {
    static Counts of(URI agent) {
        return parse(Http.get(agent.resolve("report.json")));
    }

    static Counts parse(String text) {
        try {
            return new Counts(new ObjectMapper().readTree(text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits until libc is patched. */
    static Counts onceReady(Running jvm) {
        jvm.await(
                "count=all to start or refuse",
                () -> !of(jvm.agentUrl()).state().equals("waiting"));
        Counts counts = of(jvm.agentUrl());
        if (!counts.state().equals("active")) {
            throw new AssertionError("count=all is not on; " + jvm);
        }
        return counts;
    }

    String state() {
        return libcProbe().path("state").asText();
    }

    String detail() {
        return libcProbe().path("detail").asText();
    }

    private JsonNode libcProbe() {
        return all("probes", "probe", "libc").stream().findFirst().orElse(json.path("none"));
    }

    long endMillis() {
        return json.get("end_millis").asLong();
    }

    Map<String, Long> byKernelName() {
        Map<String, Long> calls = new TreeMap<>();
        json.at("/libc/by_kernel_name")
                .properties()
                .forEach(each -> calls.put(each.getKey(), each.getValue().asLong()));
        return calls;
    }

    /** The calls of such flows, by label. */
    Map<String, Long> calls(Predicate<JsonNode> which) {
        Map<String, Long> calls = new TreeMap<>();
        for (JsonNode flow : json.get("flows")) {
            if (which.test(flow)) {
                calls.merge(flow.get("syscall").asText(), flow.get("calls").asLong(), Long::sum);
            }
        }
        return calls;
    }

    long calls(String route, String syscall) {
        return calls(flow -> flow.get("route").asText().equals(route)).getOrDefault(syscall, 0L);
    }

    long requests(String route) {
        return all("routes", "route", route).stream()
                .mapToLong(row -> row.get("requests").asLong())
                .sum();
    }

    /** Each as its name and its line. */
    List<String> findings(String route) {
        return all("findings", "route", route).stream()
                .map(each ->
                        each.get("finding").asText() + " at " + each.get("site").asText())
                .toList();
    }

    private List<JsonNode> all(String list, String field, String value) {
        List<JsonNode> found = new ArrayList<>();
        json.get(list).forEach(found::add);
        found.removeIf(each -> !each.get(field).asText().equals(value));
        return found;
    }
}
