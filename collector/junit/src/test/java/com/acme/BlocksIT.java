package com.acme;

import static dev.systally.junit.Syscalls.assertWithinBudget;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.net.httpserver.HttpServer;
import dev.systally.junit.SyscallBudget;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** The agent attaches to this JVM. The package is an application's, since a line in ours is never the one at fault. */
class BlocksIT {
    private final ExecutorService pool = Executors.newCachedThreadPool();

    @TempDir
    Path folder;

    @AfterEach
    void stopThePool() {
        pool.shutdown();
    }

    @Test
    @SyscallBudget({"writes=3", "opens=1"})
    void aTestMayUseAllOfItsBudget() throws IOException {
        write(3);
    }

    @Test
    void aFailureHasTheFindingWithItsLineAndFix() {
        assertThat(failureOf("writes=2", () -> write(200)))
                .contains("(test) writes 1 200 2 OVER", "small-file-writes", "BlocksIT.write(", "BufferedOutputStream");
    }

    @Test
    void aBlockGivesItsResultOrItsExceptionAndCountsForTheOneAroundIt() {
        Executable throwing = () -> {
            write(4);
            throw new IOException("its own");
        };

        assertThat(failureOf("writes=0", () -> {
                    assertThat(assertWithinBudget("writes=3", () -> write(3))).isEqualTo(3);
                    assertThatThrownBy(() -> assertWithinBudget("writes=0", throwing))
                            .hasMessage("its own");
                }))
                .contains("writes 1 7 0 OVER");
    }

    @Test
    void aBudgetThatCannotBeReadRunsNothing() {
        assertThatThrownBy(() -> assertWithinBudget("wrtes=3", () -> write(1)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("'wrtes'");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void blocksThatRunAtOnceEachHaveTheirOwnTasksAndRequests() throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/rows", exchange -> {
            write(Integer.parseInt(exchange.getRequestURI().getQuery()));
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        server.start();
        CyclicBarrier together = new CyclicBarrier(2);
        try {
            Future<String> few = pool.submit(() -> askFor(10, server, together));
            Future<String> many = pool.submit(() -> askFor(100, server, together));

            // Each of two requests also writes its answer. The whole adds the client's two, and the task's.
            assertThat(few.get()).contains("GET /rows writes 2 11 0 OVER", "(test) writes 1 34 0 OVER");
            assertThat(many.get()).contains("GET /rows writes 2 101 0 OVER", "(test) writes 1 304 0 OVER");
        } finally {
            server.stop(0);
        }
    }

    private String askFor(int rows, HttpServer server, CyclicBarrier together) {
        URI uri = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/rows?" + rows);
        return failureOf("GET /rows writes=0\nwrites=0", () -> {
            for (int i = 0; i < 2; i++) {
                together.await(1, TimeUnit.MINUTES);
                uri.toURL().openStream().close();
            }
            pool.submit(() -> write(rows)).get();
            together.await(1, TimeUnit.MINUTES);
        });
    }

    private int write(int times) throws IOException {
        try (OutputStream out = new FileOutputStream(folder.resolve("rows.csv").toFile())) {
            for (int i = 0; i < times; i++) {
                out.write('x');
            }
        }
        return times;
    }

    private static String failureOf(String budget, Executable block) {
        return assertThrows(AssertionError.class, () -> assertWithinBudget(budget, block))
                .getMessage()
                .replaceAll("\\s+", " ");
    }
}
