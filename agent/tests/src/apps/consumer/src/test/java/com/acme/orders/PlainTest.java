package com.acme.orders;

import static com.acme.orders.Figure.assertExactly;
import static dev.systally.junit.Syscalls.assertWithinBudget;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.springframework.web.reactive.function.server.RouterFunctions.route;

import dev.systally.junit.SyscallBudget;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.test.web.reactive.server.WebTestClient;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** One of these fails on purpose. */
class PlainTest {
    private static final CyclicBarrier TOGETHER = new CyclicBarrier(3);
    private static final ExecutorService POOL = Executors.newFixedThreadPool(2);

    @TempDir
    Path folder;

    private int write(int times) throws IOException {
        try (OutputStream out = new FileOutputStream(folder.resolve("rows.csv").toFile())) {
            for (int i = 0; i < times; i++) {
                out.write('x');
            }
        }
        return times;
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 200, 300})
    @Execution(ExecutionMode.CONCURRENT)
    void eachTestHasItsOwnCallsAndTasks(int times) {
        assertExactly(2 * times, "writes", () -> {
            TOGETHER.await(60, TimeUnit.SECONDS);
            write(times);
            POOL.submit(() -> write(times)).get();
            TOGETHER.await(60, TimeUnit.SECONDS);
        });
    }

    @Test
    void aCallToWebFluxWithNoServerIsARequest() {
        WebTestClient client = WebTestClient.bindToRouterFunction(route().GET(
                                "/rows/{count}",
                                request -> Mono.fromCallable(() -> write(6))
                                        .subscribeOn(Schedulers.boundedElastic())
                                        .flatMap(ServerResponse.ok()::bodyValue))
                        .build())
                .configureClient()
                .responseTimeout(Duration.ofMinutes(1))
                .build();

        assertExactly(
                6,
                "GET /rows/{count} writes",
                () -> client.get().uri("/rows/6").exchange().expectStatus().isOk());
    }

    @ParameterizedTest
    @ValueSource(strings = {"h2:mem:a", "hsqldb:mem:a", "derby:memory:a;create=true", "sqlite::memory:"})
    void eachStatementOrBatchOfAnEmbeddedDatabaseIsAnExchange(String url) throws SQLException {
        try (Connection database = DriverManager.getConnection("jdbc:" + url)) {
            assertExactly(5, "exchanges", () -> {
                database.createStatement().executeUpdate("create table numbers (n int)");
                PreparedStatement insert = database.prepareStatement("insert into numbers values (?)");
                for (int i = 0; i < 3; i++) {
                    database.prepareStatement("select n from numbers")
                            .executeQuery()
                            .close();
                    insert.setInt(1, i);
                    insert.addBatch();
                }
                insert.executeBatch();
            });
            assertThatThrownBy(() -> assertWithinBudget("exchanges=2", () -> {
                        for (int i = 0; i < 9; i++) {
                            database.createStatement().execute("select n from numbers");
                        }
                    }))
                    .hasMessageContainingAll("(PlainTest.java:", "Fix");
        }
    }

    @Nested
    @SyscallBudget("writes=2")
    class WithABudgetForEachTest {
        @BeforeEach
        void prepare() throws IOException {
            write(50);
        }

        @Test
        void leavesOutWhatCameBefore() throws IOException {
            write(2);
        }

        @Test
        @SyscallBudget("writes=9")
        void hasItsOwn() throws IOException {
            write(9);
        }

        @Test
        @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
        void writesRowByRow() throws IOException {
            write(200);
        }
    }
}
