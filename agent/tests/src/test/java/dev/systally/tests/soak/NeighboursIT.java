package dev.systally.tests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts are the same beside other agents, with a class archive, and under each collector. */
@Execution(ExecutionMode.CONCURRENT)
@LongForm
class NeighboursIT {
    private static final int WARM_UP_ROUNDS = 4;
    private static final int ROUNDS = 20;

    private static Map<String, Long> alone;

    @BeforeAll
    static void countAloneUnderTheSerialCollector() throws IOException {
        alone = serve(Load.service().flags("-XX:+UseSerialGC").agent()).counts();
        assertThat(alone)
                .containsEntry("/export write file", (long) ROUNDS * Chore.ROW_COUNT)
                .containsEntry("/thread write file", (long) ROUNDS * Chore.ROW_COUNT)
                .containsEntry("/log write log", (long) ROUNDS * Chore.LOG_LINES)
                .containsKey("/feed write socket");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-XX:+UseG1GC", "-XX:+UseZGC"})
    void underAnotherCollector(String collector) throws IOException {
        assertSameCounts(Load.service().flags(collector, "-Xmx128m").agent());
    }

    @ParameterizedTest(name = "Systally first: {0}")
    @ValueSource(booleans = {true, false})
    void besideOpenTelemetry(boolean systallyFirst) throws IOException {
        String other = "-javaagent:" + neighbour("opentelemetry-javaagent.jar");
        Jvm command = systallyFirst
                ? Load.service().agent().flags(other)
                : Load.service().flags(other).agent();
        // It exports to the console alone, at exit, and asks nobody where it runs.
        command.env("OTEL_TRACES_EXPORTER", "none")
                .env("OTEL_LOGS_EXPORTER", "none")
                .env("OTEL_METRICS_EXPORTER", "console")
                .env(
                        "OTEL_JAVA_ENABLED_RESOURCE_PROVIDERS",
                        "io.opentelemetry.sdk.autoconfigure.EnvironmentResourceProvider");

        assertThat(assertSameCounts(command).stderr()).contains("http.server.request.duration");
    }

    @Test
    void besideFlightRecorder() throws IOException {
        Finished run = assertSameCounts(Load.service()
                .flags(
                        "-XX:StartFlightRecording:filename=run.jfr,jdk.FileWrite#threshold=0ms,jdk.SocketWrite#threshold=0ms")
                .agent());

        assertThat(RecordingFile.readAllEvents(run.folder().resolve("run.jfr")))
                .extracting(event -> event.getEventType().getName())
                .contains("jdk.FileWrite", "jdk.SocketWrite");
    }

    @Test
    void besideJacoco() throws IOException {
        Finished run = assertSameCounts(Load.service()
                .flags("-javaagent:" + neighbour("org.jacoco.agent-runtime.jar"))
                .agent());

        assertThat(run.folder().resolve("jacoco.exec"))
                .content(StandardCharsets.ISO_8859_1)
                .contains("tests/soak/Chore");
    }

    @Test
    void withAClassArchive(@TempDir Path folder) throws IOException {
        // Only classes in jars can be archived.
        List<Path> jars = new ArrayList<>(Project.classpath(Chore.class.getName()));
        jars.removeIf(Files::isDirectory);
        jars.add(0, Project.target().resolve("programs.jar"));
        Path archive = folder.resolve("service.jsa");
        Load.service()
                .classpath(jars)
                .flags("-XX:ArchiveClassesAtExit=" + archive)
                .run()
                .succeeded();

        Finished run = assertSameCounts(Load.service()
                .classpath(jars)
                .flags("-Xshare:on", "-XX:SharedArchiveFile=" + archive, "-Xlog:class+load:file=loaded")
                .agent());

        assertThat(run.folder().resolve("loaded")).content().contains("Tomcat source: shared objects file");
    }

    private record Served(Map<String, Long> counts, Finished run) {}

    private static Path neighbour(String jar) {
        return Project.target().resolve("neighbours").resolve(jar);
    }

    private static Finished assertSameCounts(Jvm command) throws IOException {
        Served served = serve(command);
        assertThat(served.counts()).isEqualTo(alone);
        assertThat(served.run().agentLines()).hasSize(1);
        return served.run();
    }

    private static Served serve(Jvm command) throws IOException {
        try (Running service = command.start()) {
            Load load = new Load(service);
            Metrics warm = after(WARM_UP_ROUNDS, load, service);
            Metrics gained = after(ROUNDS, load, service).minus(warm);
            return new Served(steadyCounts(gained), service.finish().succeeded());
        }
    }

    private static Metrics after(int rounds, Load load, Running service) throws IOException {
        for (int i = 0; i < rounds; i++) {
            load.round();
        }
        service.await(
                "every request to be counted",
                () -> service.metrics().requests() == load.rounds() * Chore.values().length);
        return service.metrics();
    }

    /** All that the code decides. How often a socket is read or polled depends on timing, and jars are read on demand. */
    private static Map<String, Long> steadyCounts(Metrics metrics) {
        Map<String, Long> counts = new TreeMap<>();
        for (Metrics.Series series : metrics.select("systally_syscalls_total")) {
            String route = series.label("route");
            String call = series.label("syscall") + " " + series.label("kind");
            if (route.startsWith("/") && series.value() > 0 && call.matches("write (log|socket)|\\w+ file")) {
                counts.put(route + " " + call, Math.round(series.value()));
                counts.put(
                        route + " " + call + " bytes",
                        metrics.bytes(
                                "route", route, "syscall", series.label("syscall"), "kind", series.label("kind")));
            }
        }
        return counts;
    }
}
