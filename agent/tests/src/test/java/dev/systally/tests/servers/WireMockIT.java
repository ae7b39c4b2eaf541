package dev.systally.tests.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Running;
import dev.systally.tests.fixture.Strace;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A third party's application, as it is released: WireMock, with its own shaded Jetty. */
@LongForm
class WireMockIT {
    private static final String ROUTE = "/files/{name}";
    private static final int WARM_UP = 30;
    private static final int REQUESTS = 100;
    private static final String[] SYSCALLS = {"stat", "readlink", "access", "open", "close", "seek"};

    @Test
    void itsStatStormShowsOnItsRouteAsStraceSeesIt(@TempDir Path root) throws IOException {
        Files.writeString(Files.createDirectory(root.resolve("__files")).resolve("body.txt"), "hello");
        Files.writeString(Files.createDirectory(root.resolve("mappings")).resolve("files.json"), """
                {"request": {"method": "GET", "urlPathPattern": "/files/.*"},
                 "response": {"status": 200, "bodyFileName": "body.txt"}}
                """);
        int port = Http.freePort();
        Jvm command = Jvm.jar(Libraries.of(Stack.named("wiremock")).get(0))
                .args("--port", port, "--bind-address", "127.0.0.1", "--root-dir", root, "--no-request-journal")
                .flags("-XX:-UseContainerSupport")
                .agent("routes=" + ROUTE);
        Metrics gained;
        Finished run;
        try (Running wireMock = command.strace().start()) {
            wireMock.awaitStdout("^port:");
            try (Client client = new Client(new Socket("127.0.0.1", port))) {
                Metrics before = fetch(wireMock, client, WARM_UP);
                gained = fetch(wireMock, client, REQUESTS).minus(before);
                assertThat(wireMock.metrics().values("route", "systally_finding_active", "finding", "stat-storm"))
                        .contains(ROUTE);
            }
            run = wireMock.stop();
        }

        Strace seen = lastRequests(run.strace(), root.resolve("__files/body.txt"));
        Map<String, Long> counted = new TreeMap<>(gained.countBy("syscall", "systally_syscalls_total", "route", ROUTE));
        assertThat(seen.count("stat", "readlink", "access")).isGreaterThan(10L * REQUESTS);
        for (String syscall : SYSCALLS) {
            assertThat(counted.getOrDefault(syscall, 0L))
                    .as(syscall)
                    .isCloseTo(seen.count(syscall), withinPercentage(5));
        }
        assertThat(counted.values().stream().mapToLong(Long::longValue).sum())
                .isCloseTo((long) seen.calls().size(), withinPercentage(5));
    }

    private static Metrics fetch(Running wireMock, Client client, int requests) throws IOException {
        long expected = wireMock.metrics().requests("route", ROUTE) + requests;
        for (int i = 0; i < requests; i++) {
            assertThat(client.get("/files/name" + (char) ('a' + i % 26)).body()).isEqualTo("hello");
        }
        Await.until("the requests to end", () -> wireMock.metrics().requests("route", ROUTE) == expected);
        return wireMock.metrics();
    }

    /**
     * The calls between the two scrapes that enclose the measured requests. The agent's own are left out, and so are
     * the selector's, which serve every connection, and the JVM's for its memory.
     */
    private static Strace lastRequests(Strace all, Path body) {
        List<Strace.Call> calls = all.calls();
        int[] opens = IntStream.range(0, calls.size())
                .filter(i -> calls.get(i).syscall().equals("open"))
                .filter(i -> calls.get(i).path().equals(body.toString()))
                .toArray();
        // The agent also reads the totals on a timer, so the search starts from the first and the last request.
        int start = opens[opens.length - opens.length / (WARM_UP + REQUESTS) * REQUESTS];
        int end = opens[opens.length - 1];
        while (!isScrape(calls.get(start))) {
            start--;
        }
        while (!isScrape(calls.get(end))) {
            end++;
        }
        Set<Long> agent = calls.stream()
                .filter(WireMockIT::isScrape)
                .map(Strace.Call::thread)
                .collect(Collectors.toSet());
        return new Strace(calls.subList(start, end))
                .where(call -> !agent.contains(call.thread()))
                .where(call ->
                        !call.syscall().matches("epoll.*|mmap") && !call.path().contains("eventfd"));
    }

    /** Each scrape reads the kernel's totals. */
    private static boolean isScrape(Strace.Call call) {
        return call.path().matches("/proc/(self|\\d+)/io");
    }
}
