package dev.systally.tests.attach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Shop;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The first test needs a shop that no agent has ever been in. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@LongForm
class ShopIT {
    private static final List<String> PATHS = List.of("/products/1", "/checkout", "/export", "/settings", "/stock");
    private static final int REQUESTS = 10;
    private static final int CYCLES = Project.longForm() ? 20 : 2;
    private static final int LINES_PER_CHECKOUT = 20;

    private static Shop shop;
    private static Map<String, Long> withTheFlag;

    @BeforeAll
    static void openShops() {
        CompletableFuture<Map<String, Long>> flagged = CompletableFuture.supplyAsync(() -> {
            try (Shop other = Shop.start(Shop.command().agent())) {
                return perRequest(other, other::metrics);
            }
        });
        shop = Shop.start(Shop.command().flags(WovenMethods.FLAG));
        withTheFlag = flagged.join();
    }

    @AfterAll
    static void closeShop() {
        shop.close();
    }

    @Test
    @Order(1)
    void attachCountsAsTheFlagDoesAndDetachRestoresEveryMethod() throws Exception {
        // The client's connection, the backend's and the log file are now open.
        PATHS.forEach(shop::get);
        Agent agent = Agent.attach(shop.jvm(), "port=0");

        assertThat(withTheFlag).containsEntry("/export write file", 200L).containsEntry("/checkout write log", 40L);
        assertThat(perRequest(shop, agent::metrics)).isEqualTo(withTheFlag);

        WovenMethods woven = new WovenMethods(shop.jvm());
        assertThat(woven.find())
                .contains("java.io.FileOutputStream.write")
                .anyMatch(method -> method.startsWith("org.apache.coyote."))
                .anyMatch(method -> method.startsWith("ch.qos.logback."));
        agent.detach();
        assertThat(woven.find()).isEmpty();
    }

    @Test
    @Order(2)
    void cyclesUnderLoadFailNoRequestAndLoseNoLine() throws Exception {
        long linesBefore = logLines();
        AtomicBoolean going = new AtomicBoolean(true);
        ExecutorService pool = Executors.newCachedThreadPool();
        List<Future<Integer>> clients = new ArrayList<>();
        for (String path : List.of("/checkout", "/export", "/stock")) {
            clients.add(pool.submit(() -> load(path, going)));
        }
        try {
            for (int cycle = 0; cycle < CYCLES; cycle++) {
                Agent agent = Agent.attach(shop.jvm(), "port=0,batch=" + (cycle % 2 == 0 ? "all" : "off"));
                Await.until("requests to be counted", () -> agent.metrics().requests("route", "/checkout") >= 5);
                agent.detach();
                Await.asserted(() -> assertThat(agent.threads()).isEmpty());
            }
        } finally {
            going.set(false);
            pool.shutdown();
        }

        int requests = 0;
        for (Future<Integer> client : clients) {
            requests += client.get();
        }
        System.out.println(CYCLES + " cycles under " + requests + " requests");
        assertThat(logLines() - linesBefore)
                .isEqualTo((long) LINES_PER_CHECKOUT * clients.get(0).get());
        assertThat(shop.jvm().stderr().lines())
                .allMatch(line -> line.matches("\\[systally] .*(batch=|detached).*|WARNING: .*"));
    }

    /** Returns the number of requests, each of which got the first one's answer. */
    private static int load(String path, AtomicBoolean going) throws InterruptedException {
        String first = shop.get(path);
        int requests = 1;
        for (; going.get(); requests++) {
            assertThat(shop.get(path)).isEqualTo(first);
            // Leaves the commands some CPU, and keeps the log below the size at which it rolls over.
            Thread.sleep(20);
        }
        return requests;
    }

    private static long logLines() throws Exception {
        return Files.readAllLines(shop.data().resolve("shop.log")).size();
    }

    /** Calls per request. Waits, and reads of sockets, depend on who is faster, so they are left out. */
    private static Map<String, Long> perRequest(Shop measured, Supplier<Metrics> scrape) {
        PATHS.forEach(measured::get);
        Await.until("the first requests to end", () -> scrape.get().requests() == PATHS.size());
        Metrics before = scrape.get();
        PATHS.forEach(path -> measured.get(path, REQUESTS));
        Await.until("all requests to end", () -> scrape.get().requests() == PATHS.size() * (REQUESTS + 1L));
        Map<String, Long> counts = new TreeMap<>();
        for (Metrics.Series series : scrape.get().minus(before).select("systally_syscalls_total", "method", "GET")) {
            String call = series.label("syscall") + " " + series.label("kind");
            long each = Math.round(series.value() / REQUESTS);
            if (each > 0 && !call.matches("(read|recv) socket|.*poll.*|.* (other|pipe)")) {
                counts.put(series.label("route") + " " + call, each);
            }
        }
        return counts;
    }
}
