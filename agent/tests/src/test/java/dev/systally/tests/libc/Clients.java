package dev.systally.tests.libc;

import dev.systally.tests.fixture.Http;
import java.net.URI;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** One client for each path, all at once. */
final class Clients {
    private Clients() {}

    static void get(URI server, int times, List<String> paths) throws InterruptedException, ExecutionException {
        List<Callable<Object>> clients = paths.stream()
                .map(path -> Executors.callable(() -> {
                    for (int i = 0; i < times; i++) {
                        Http.get(server.resolve(path));
                    }
                }))
                .toList();
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            for (Future<Object> client : threads.invokeAll(clients)) {
                client.get();
            }
        } finally {
            threads.shutdownNow();
        }
    }
}
