package dev.systally.tests.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Clients of the {@link Service}, who check every answer and count what they have sent. */
final class Load {
    private static final int CLIENTS = 4;
    private static final int TIMEOUT_MILLIS = 60_000;

    private final URI service;
    private final AtomicLong rounds = new AtomicLong();

    Load(Running jvm) {
        service = URI.create(jvm.awaitStdout("Serving (\\S+)").group(1));
    }

    static Jvm service() {
        return Jvm.main(Service.class).property("logback.configurationFile", "soak/service-logback.xml");
    }

    /** How many requests each route has had. */
    long rounds() {
        return rounds.get();
    }

    /** One request for each chore. One of them, a different one each time, ends its connection. */
    void round() throws IOException {
        long round = rounds.getAndIncrement();
        for (Chore chore : Chore.values()) {
            fetch(chore.route(), round % Chore.values().length == chore.ordinal());
        }
    }

    private void fetch(String route, boolean closes) throws IOException {
        URLConnection connection = service.resolve(route).toURL().openConnection(Proxy.NO_PROXY);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        if (closes) {
            connection.setRequestProperty("Connection", "close");
        }
        try (InputStream answer = connection.getInputStream()) {
            assertThat(new String(answer.readAllBytes(), UTF_8)).as(route).isEqualTo(Chore.ROWS);
        }
    }

    /** Rounds and relays from several clients for this long, while another keeps calling the visitor. */
    void sustain(Duration time, Runnable visitor) throws InterruptedException, ExecutionException {
        long end = System.nanoTime() + time.toNanos();
        Callable<Boolean> client = () -> {
            while (System.nanoTime() < end) {
                round();
                fetch(Relay.ROUTE, false);
            }
            return true;
        };
        ScheduledExecutorService threads = Executors.newScheduledThreadPool(CLIENTS + 1);
        try {
            Future<?> visits = threads.scheduleWithFixedDelay(visitor, 0, 500, TimeUnit.MILLISECONDS);
            for (Future<Boolean> finished : threads.invokeAll(Collections.nCopies(CLIENTS, client))) {
                finished.get();
            }
            if (!visits.cancel(false)) {
                visits.get();
            }
        } finally {
            threads.shutdown();
            threads.awaitTermination(TIMEOUT_MILLIS, TimeUnit.MILLISECONDS);
        }
    }
}
