package dev.systally.tests.servers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Running;
import dev.systally.tests.fixture.Strace;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The logs that servers write by themselves are logs: counted, found wasteful, mended by their fixes, and batched. */
class ServerLogsIT {
    private static final int REQUESTS = 1000;
    private static final int FEW = 100;
    private static final String WRITES = "systally_log_writes_total";

    /** By the name of its folder: a log's framework, and a word of its fix. */
    private static final Map<String, List<String>> LOGS = Map.of(
            "juli", List.of("juli", "bufferSize"),
            "jboss", List.of("jboss-logmanager", "autoFlush"),
            "log4j1", List.of("log4j1", "ImmediateFlush"),
            "tomcat", List.of("tomcat", "buffered"),
            "jetty", List.of("jetty", "Slf4jRequestLogWriter"),
            "undertow", List.of("undertow", "JBossLoggingAccessLogReceiver"));

    @TempDir
    Path folder;

    @Test
    void eachLogHasItsEventsAndTheWritesThatStraceSees() throws IOException {
        Finished run;
        try (Running app = command("").strace("write").start()) {
            load(app, FEW);
            run = app.finish().succeeded();
        }
        Metrics metrics = run.metrics();
        Strace strace = run.strace();
        LOGS.forEach((log, expected) -> {
            String[] labels = {"framework", expected.get(0)};
            assertThat(metrics.count("systally_log_events_total", labels))
                    .as(log)
                    .isEqualTo(FEW);
            assertThat(metrics.count(WRITES, labels)).as(log).isEqualTo(writesTo(log, strace));
        });
        assertThat(metrics.values("probe", "systally_probe_status", "state", "failed"))
                .isEmpty();
    }

    /** A line for each request is a finding by its rate, so the load goes on until the start no longer dilutes that. */
    @Test
    void eachLogRaisesTheFindingWithItsOwnFix() throws IOException {
        try (Running app = command("").start()) {
            app.await("a finding for each log", () -> {
                send(app, paths(REQUESTS));
                return fixesOfLogs(app).keySet().equals(LOGS.keySet());
            });
            fixesOfLogs(app)
                    .forEach(
                            (log, fix) -> assertThat(fix).contains(LOGS.get(log).get(1)));
        }
    }

    @Test
    void eachFixSavesTheWritesAndKeepsEveryLine() throws IOException {
        Finished run;
        try (Running app = command("").property("fixed", true).start()) {
            load(app, REQUESTS);
            run = app.finish().succeeded();
        }
        assertThat(run.metrics().countBy("appender", WRITES).values())
                .hasSize(LOGS.size())
                .allMatch(writes -> writes < REQUESTS / 50);
        for (String log : LOGS.keySet()) {
            assertThat(lines(log)).as(log).isEqualTo(paths(REQUESTS));
        }
    }

    @Test
    void batchingKeepsEveryLineInOrderAcrossARolloverAndAKill(@TempDir Path spool) throws IOException {
        try (Running app =
                command("batch=logs,batch.delay=60s,spool.dir=" + spool).start()) {
            load(app, REQUESTS);
            Metrics metrics = app.metrics();
            LOGS.forEach((log, expected) -> assertThat(metrics.count(WRITES, "framework", expected.get(0)))
                    .as(log)
                    .isBetween(1L, REQUESTS / 10L));
            app.kill();
        }
        assertThat(Jvm.cli("recover", spool).run().succeeded().stdout()).contains("recovered ");
        for (String log : LOGS.keySet()) {
            assertThat(files(log)).as("%s rolled over", log).hasSizeGreaterThan(1);
            // An event is counted just before it is written.
            assertThat(lines(log)).as(log).isIn(paths(REQUESTS), paths(REQUESTS - 1));
        }
    }

    @Test
    void anErrorIsInTheFileAtOnceWhenLogsAreBatched() throws IOException {
        try (Running app = command("batch=logs,batch.delay=60s").start();
                Client client = connect(app, 1)) {
            for (String log : List.of("juli", "jboss", "log4j1")) {
                int before = lines(log).size();
                for (String path : paths(40)) {
                    client.get(path);
                }
                assertThat(lines(log)).as(log).hasSizeLessThan(before + 40);
                tell(app, "error " + log);
                assertThat(lines(log)).as(log).hasSize(before + 41).endsWith("failed");
            }
        }
    }

    private Jvm command(String options) throws IOException {
        return Stack.named("server-logs")
                .command()
                .property("work.folder", folder)
                .agent(options);
    }

    private static Client connect(Running app, int server) throws IOException {
        MatchResult ports = app.awaitStdout("^ready (\\d+) (\\d+) (\\d+)");
        return new Client(new Socket("127.0.0.1", Integer.parseInt(ports.group(server))));
    }

    private static void load(Running app, int requests) throws IOException {
        send(app, paths(requests).subList(0, requests / 2));
        awaitEvents(app, requests / 2);
        tell(app, "roll");
        send(app, paths(requests).subList(requests / 2, requests));
        awaitEvents(app, requests);
        tell(app, "wait");
    }

    /** A server logs a request after it has answered it. */
    private static void awaitEvents(Running app, long each) {
        app.await("the last lines", () -> app.metrics().count("systally_log_events_total") == each * LOGS.size());
    }

    private static void send(Running app, List<String> paths) throws IOException {
        for (int server = 1; server <= 3; server++) {
            try (Client client = connect(app, server)) {
                for (String path : paths) {
                    assertThat(client.get(path).status()).isEqualTo(200);
                }
            }
        }
    }

    private static void tell(Running app, String command) {
        app.send(command);
        app.awaitStdout("^done " + command);
    }

    private static List<String> paths(int count) {
        return IntStream.range(0, count).mapToObj(i -> "/orders/" + i).toList();
    }

    private long writesTo(String log, Strace strace) {
        return strace.where(call -> call.path().startsWith(folder.resolve(log) + "/"))
                .count("write");
    }

    private List<List<String>> files(String log) throws IOException {
        List<List<String>> files = new ArrayList<>();
        try (Stream<Path> all = Files.list(folder.resolve(log))) {
            for (Path file : all.toList()) {
                files.add(Files.readAllLines(file));
            }
        }
        files.removeIf(List::isEmpty);
        return files;
    }

    /** Each log names its old files in its own way, so they are put in order by their first lines. */
    private List<String> lines(String log) throws IOException {
        return files(log).stream()
                .sorted(Comparator.comparing(
                        lines -> Integer.parseInt(lines.get(0).replace("/orders/", ""))))
                .flatMap(List::stream)
                .toList();
    }

    /** By the folder of the finding's target. */
    private static Map<String, String> fixesOfLogs(Running app) throws IOException {
        Map<String, String> fixes = new TreeMap<>();
        for (JsonNode finding : new ObjectMapper()
                .readTree(Http.get(app.agentUrl().resolve("report.json")))
                .get("findings")) {
            if (finding.get("finding").asText().equals("unbuffered-logging")) {
                fixes.put(
                        Path.of(finding.get("target").asText())
                                .getParent()
                                .getFileName()
                                .toString(),
                        finding.get("fix").asText());
            }
        }
        return fixes;
    }
}
