package dev.systally.tests.page;

import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Running;
import java.net.URI;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Steady, light traffic to an {@link Office}, until it is closed. */
final class Visitors implements AutoCloseable {
    private static final long PAUSE_MILLIS = 40;

    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private final URI office;

    Visitors(Running jvm, String... paths) {
        office = URI.create(jvm.awaitStdout("open at (\\S+)").group(1));
        thread.scheduleWithFixedDelay(
                () -> List.of(paths).forEach(this::visit), 0, PAUSE_MILLIS, TimeUnit.MILLISECONDS);
    }

    void visit(String path) {
        Http.send("GET", office.resolve(path), "");
    }

    @Override
    public void close() {
        thread.shutdown();
    }
}
