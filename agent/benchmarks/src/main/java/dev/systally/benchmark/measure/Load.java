package dev.systally.benchmark.measure;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/** Clients that each wait for an answer before they ask again. Unlike wrk, they can run for a few milliseconds. */
public final class Load implements AutoCloseable {
    public static final int CONNECTIONS = 4;

    private final List<HttpConnection> connections = new ArrayList<>();
    private final ExecutorService threads = Executors.newFixedThreadPool(CONNECTIONS);
    private final Histogram latencies =
            new ConcurrentHistogram(Duration.ofMinutes(5).toNanos(), 3);
    private long busyNanos;

    public record Lap(long requests, long nanos, long p99Nanos) {}

    public Load(URI server) throws IOException {
        for (int i = 0; i < CONNECTIONS; i++) {
            connections.add(new HttpConnection(server));
        }
    }

    /** Asks for the paths in turn, with this pause after each answer. */
    public void run(List<String> paths, Duration length, Duration pause)
            throws InterruptedException, ExecutionException {
        long start = System.nanoTime();
        long end = start + length.toNanos();
        List<Callable<Boolean>> clients = new ArrayList<>();
        for (HttpConnection connection : connections) {
            clients.add(() -> {
                for (int i = 0; i == 0 || System.nanoTime() - end < 0; i++) {
                    long asked = System.nanoTime();
                    connection.get(paths.get(i % paths.size()));
                    latencies.recordValue(System.nanoTime() - asked);
                    LockSupport.parkNanos(pause.toNanos());
                }
                return true;
            });
        }
        for (Future<Boolean> client : threads.invokeAll(clients)) {
            client.get();
        }
        busyNanos += System.nanoTime() - start;
    }

    /** The sum of the runs since the last lap. */
    public Lap lap() {
        Lap lap = new Lap(latencies.getTotalCount(), busyNanos, latencies.getValueAtPercentile(99));
        latencies.reset();
        busyNanos = 0;
        return lap;
    }

    @Override
    public void close() throws IOException {
        threads.shutdownNow();
        for (HttpConnection connection : connections) {
            connection.close();
        }
    }
}
