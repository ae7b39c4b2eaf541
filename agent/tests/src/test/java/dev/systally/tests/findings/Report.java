package dev.systally.tests.findings;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** The JSON report, as a user's script would read it. */
record Report(List<Finding> findings, List<Finding> clearedFindings, List<Route> routes, List<Appender> appenders) {
    static final String AT_EXIT = "report=report.json";

    private static final ObjectMapper JSON = new ObjectMapper()
            .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    record Finding(
            String finding,
            String route,
            String target,
            String site,
            String evidence,
            String fix,
            String batchOption,
            long requests,
            long savedSyscalls) {}

    record Route(String route, long requests, long syscalls, double syscallsPerRequest) {}

    record Appender(String appender, long events, long writes) {}

    static Report of(Running jvm) {
        try {
            return JSON.readValue(Http.get(jvm.agentUrl().resolve("report.json")), Report.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What a JVM with the option {@link #AT_EXIT} left. */
    static Report of(Finished run) {
        try {
            return JSON.readValue(run.folder().resolve("report.json").toFile(), Report.class);
        } catch (IOException e) {
            throw new AssertionError("No report; " + run, e);
        }
    }

    List<Finding> on(String route) {
        return findings.stream().filter(each -> each.route().equals(route)).toList();
    }

    Route route(String template) {
        return routes.stream()
                .filter(each -> each.route().equals(template))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No route " + template + " in " + routes));
    }

    /** The syscalls per request that the findings on a route promise to save. */
    double promisedOn(String route) {
        return on(route).stream()
                .mapToDouble(each -> (double) each.savedSyscalls() / each.requests())
                .sum();
    }

    /** How a site ends, {@code (File.java:42)}, for the one line of a sample's source that holds this code. */
    static String lineOf(String module, String className, String code) throws IOException {
        Path source = Project.root()
                .resolve((List.of("shop", "orders").contains(module)
                                ? "samples/" + module + "/src/main/java/dev/systally/samples/"
                                : "agent/tests/src/main/java/dev/systally/tests/")
                        + module + "/" + className + ".java");
        List<String> lines = Files.readAllLines(source);
        int[] found = IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).contains(code))
                .toArray();
        assertThat(found).as("lines of %s with %s", source, code).hasSize(1);
        return "(" + className + ".java:" + (found[0] + 1) + ")";
    }
}
