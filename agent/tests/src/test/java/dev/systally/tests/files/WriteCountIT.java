package dev.systally.tests.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.EachJdk;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Shop;
import dev.systally.tests.fixture.Strace;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How many syscalls are left, by strace and by the kernel's count. */
class WriteCountIT {
    private static final int CLIENTS = 4;
    private static final int REQUESTS = 400;

    @TempDir
    Path folder;

    @EachJdk
    void aHundredThousandLinesTakeUnderAHundredWrites(Jdk jdk) throws IOException {
        // On a busy machine a shorter delay would add a flush for each time that the program is kept waiting.
        Finished run = Jvm.main(Lines.class)
                .on(jdk)
                .agent("batch=logs+files,batch.delay=1s")
                .stdout(Redirect.to(folder.resolve("printed").toFile()))
                .strace("write")
                .args(folder)
                .run()
                .succeeded();

        Strace strace = run.strace();
        Metrics metrics = run.metrics();
        for (String name : List.of("stream", "nio-stream", "channel", "printed")) {
            Path file = folder.resolve(name);
            long writes = strace.on(file).count("write");
            String target = name.equals("printed") ? "stdout" : metrics.batchedTarget("/" + name);
            assertThat(Files.readString(file)).hasSize(1_088_890).isEqualTo(Lines.text(Lines.COUNT));
            assertThat(writes).as(name).isBetween(17L, 99L);
            assertThat(metrics.count("systally_call_size_bytes_count", "target", target, "direction", "write"))
                    .isEqualTo(writes);
            if (!name.equals("printed")) {
                long held = metrics.count("systally_batch_writes_total", "target", target);
                long flushes = metrics.count("systally_batch_flushes_total", "target", target);
                assertThat(held + writes - flushes).as("writes asked for").isEqualTo(Lines.COUNT);
            }
        }
        assertThat(folder.resolve("bytes")).hasSize(Lines.SINGLE_BYTES);
        assertThat(strace.on(folder.resolve("bytes")).count("write")).isBetween(1L, 99L);
    }

    @EachJdk
    void steadyWritingAllocatesNothing(Jdk jdk) {
        Finished run = Jvm.main(Steady.class)
                .on(jdk)
                .agent("batch=files,batch.delay=1h,probes.off=sites")
                .run()
                .succeeded();

        assertThat(run.stdout()).isEqualTo("0\n");
        assertThat(run.metrics().count("systally_batch_writes_total"))
                .isGreaterThan(Steady.ROUNDS * Steady.LINES - 100);
        assertThat(run.metrics().count("systally_batch_flushes_total")).isGreaterThan(10 * Steady.ROUNDS);
    }

    @Test
    @LongForm
    void theShopsLogAndExportRoutesMakeFewWrites() throws Exception {
        try (Shop shop = Shop.start(Shop.command().agent("batch=logs,batch.delay=1s"))) {
            assertThat(writesPerRequest(shop, "/checkout")).isLessThanOrEqualTo(3.5);
            shop.get("/export", 3);
            assertThat(Http.get(shop.jvm().agentUrl().resolve("report.json"))).contains("batch=files is not on");

            Jvm.cli("attach", shop.jvm().pid(), "batch=logs+files").run().succeeded();
            assertThat(writesPerRequest(shop, "/export")).isLessThanOrEqualTo(6);

            // One at a time, a request's only flush is that of its own close.
            Metrics before = shop.metrics();
            shop.get("/export", 20);
            Await.asserted(() -> assertThat(shop.metrics()
                            .minus(before)
                            .countBy("route", "systally_syscalls_total", "syscall", "write", "kind", "file"))
                    .containsOnlyKeys("/export")
                    .containsEntry("/export", 20L));
        }
    }

    private static double writesPerRequest(Shop shop, String route) throws Exception {
        shop.get(route, 50);
        long before = shop.jvm().proc().io().writes();
        Callable<Void> client = () -> {
            shop.get(route, REQUESTS / CLIENTS);
            return null;
        };
        ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
        try {
            for (Future<Void> done : clients.invokeAll(Collections.nCopies(CLIENTS, client))) {
                done.get();
            }
        } finally {
            clients.shutdown();
        }
        return (shop.jvm().proc().io().writes() - before) / (double) REQUESTS;
    }
}
