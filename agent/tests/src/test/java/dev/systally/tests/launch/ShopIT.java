package dev.systally.tests.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Proc;
import dev.systally.tests.fixture.Program;
import dev.systally.tests.fixture.Shop;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The Spring Boot shop under the counting agent. */
@LongForm
class ShopIT {
    private static final int ROUNDS = 30;

    /** For one request on each route: the syscall, its kind, and how many there are. */
    private static final List<Habit> HABITS = List.of(
            new Habit("/export", "write", "file", 200),
            new Habit("/checkout", "write", "log", 40),
            new Habit("/receipt", "write", "console", 40),
            new Habit("/gallery", "stat", "file", 60),
            new Habit("/settings", "open", "file", 1),
            new Habit("/feed", "write", "socket", 101));

    private static Shop shop;

    private record Habit(String route, String syscall, String kind, int calls) {}

    @BeforeAll
    static void openTheShop() {
        shop = Shop.start(Shop.command().agent());
        // A route's first request reads its classes from the jar.
        shop.get("/products/1", 2);
        HABITS.forEach(habit -> shop.get(habit.route(), 2));
    }

    @AfterAll
    static void closeTheShop() {
        shop.close();
    }

    @Test
    void writesAreWithinTwoPercentOfTheKernelsUnderLoad() {
        Metrics before = shop.metrics();
        Proc.Io kernelBefore = shop.jvm().proc().io();

        // On the clean route half of all writes are wake-ups of the selector, so a gap of any kind would show.
        for (String path : List.of("/products/1", "/export")) {
            Program.of("wrk", "-t1", "-c4", "-d1s", shop.url().resolve(path))
                    .run()
                    .succeeded();
        }

        Await.asserted(() -> {
            long kernel = shop.jvm().proc().io().minus(kernelBefore).writes();
            Metrics gained = shop.metrics().minus(before);
            long ours = Stream.of("write", "writev", "pwrite", "sendfile")
                    .mapToLong(syscall -> gained.syscalls("syscall", syscall))
                    .sum();
            assertThat(gained.requests("route", "/products/{id}")).isPositive();
            assertThat(ours).isCloseTo(kernel, withinPercentage(2));
        });
    }

    @Test
    void concurrentClientsEachShowOnTheirOwnRoute() throws Exception {
        Metrics before = quietMetrics();
        List<Callable<Object>> clients = new ArrayList<>();
        HABITS.forEach(habit -> clients.add(Executors.callable(() -> shop.get(habit.route(), ROUNDS))));
        clients.add(Executors.callable(() -> shop.get("/products/7", ROUNDS)));

        ExecutorService threads = Executors.newCachedThreadPool();
        for (Future<Object> client : threads.invokeAll(clients)) {
            client.get();
        }
        threads.shutdown();

        Await.asserted(() -> {
            Metrics gained = shop.metrics().minus(before);
            for (Habit habit : HABITS) {
                assertThat(gained.requests("route", habit.route()))
                        .as(habit.route())
                        .isEqualTo(ROUNDS);
                assertThat(gained.syscalls("route", habit.route(), "syscall", habit.syscall(), "kind", habit.kind()))
                        .as(habit.route())
                        .isEqualTo((long) ROUNDS * habit.calls());
            }
            assertThat(fileWrites(gained)).isEqualTo(Map.of("/export", ROUNDS * 200L));
            assertThat(gained.syscalls("route", "/products/{id}", "syscall", "read", "kind", "socket"))
                    .isGreaterThanOrEqualTo(ROUNDS);
            assertThat(gained.syscalls("route", "/products/{id}", "syscall", "write", "kind", "socket"))
                    .isBetween((long) ROUNDS, 2L * ROUNDS);
        });
    }

    @Test
    void pipelinedRequestsAreToldApart() throws IOException {
        Metrics before = quietMetrics();
        String pair = request("/export", "keep-alive") + request("/products/7", "keep-alive");
        byte[] requests = (pair.repeat(ROUNDS) + request("/products/7", "close")).getBytes(UTF_8);

        byte[] answers;
        try (Socket client = new Socket(shop.url().getHost(), shop.url().getPort())) {
            client.getOutputStream().write(requests);
            answers = client.getInputStream().readAllBytes();
        }

        Await.asserted(() -> {
            Metrics gained = shop.metrics().minus(before);
            assertThat(gained.countBy("route", "systally_request_syscalls_count"))
                    .isEqualTo(Map.of("/export", (long) ROUNDS, "/products/{id}", ROUNDS + 1L));
            assertThat(fileWrites(gained)).isEqualTo(Map.of("/export", ROUNDS * 200L));
            assertThat(socketBytes(gained, "read")).isEqualTo(requests.length);
            assertThat(socketBytes(gained, "write")).isEqualTo(answers.length);
        });
    }

    /** A request is counted a moment after its client has the answer, so an earlier test's may still be under way. */
    private static Metrics quietMetrics() {
        Await.until("the shop to be idle", () -> {
            Metrics first = shop.metrics();
            return shop.metrics().minus(first).countBy("route", "systally_syscalls_total").keySet().stream()
                    .noneMatch(route -> route.startsWith("/"));
        });
        return shop.metrics();
    }

    private static Map<String, Long> fileWrites(Metrics metrics) {
        Map<String, Long> byRoute =
                metrics.countBy("route", "systally_syscalls_total", "syscall", "write", "kind", "file");
        byRoute.remove("(agent)");
        return byRoute;
    }

    private static long socketBytes(Metrics metrics, String syscall) {
        return Stream.of("/export", "/products/{id}")
                .mapToLong(route -> metrics.bytes("route", route, "syscall", syscall, "kind", "socket"))
                .sum();
    }

    private static String request(String path, String connection) {
        return "GET " + path + " HTTP/1.1\r\nHost: shop\r\nConnection: " + connection + "\r\n\r\n";
    }
}
