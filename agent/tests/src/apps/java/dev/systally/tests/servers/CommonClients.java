package dev.systally.tests.servers;

import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.StatefulRedisConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import reactor.core.publisher.Flux;

/** Lettuce in each of its styles, on one connection, and the JDK's HttpClient. */
public final class CommonClients implements Asking.Clients {
    @Override
    public void addTo(Asking asking) {
        RedisClient client = RedisClient.create(RedisURI.create(Asking.HOST, Asking.REDIS));
        StatefulRedisConnection<String, String> redis = client.connect();
        redis.sync().set("tea", "green");
        asking.staged("lettuce", Asking.REDIS, () -> redis.async().get("tea"));
        asking.add(
                "lettuce-reactive",
                Asking.REDIS,
                () -> redis.reactive().get("tea").block(),
                () -> Flux.range(0, Asking.CHAIN)
                        .concatMap(i -> redis.reactive().get("tea"))
                        .blockLast());
        StatefulRedisConnection<String, String> pipeline = client.connect();
        pipeline.setAutoFlushCommands(false);
        asking.route("/lettuce/mended", () -> {
            RedisFuture<String> last = null;
            for (int i = 0; i < 8; i++) {
                last = pipeline.async().get("tea");
            }
            pipeline.flushCommands();
            last.get();
        });

        addJdkClient(asking, "jdk", HttpClient.Version.HTTP_1_1, asking.backend);
        addRelay(asking);
    }

    /** One route's five questions each go out from inside another route's loop, as when that frees a connection. */
    private static void addRelay(Asking asking) {
        HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        HttpRequest get = HttpRequest.newBuilder(URI.create("http://" + Asking.HOST + ":" + asking.backend + "/"))
                .build();
        BlockingQueue<CompletableFuture<HttpRequest>> turns = new LinkedBlockingQueue<>();
        asking.route(
                "/relay/guest",
                () -> Asking.five(() -> {
                    CompletableFuture<HttpRequest> turn = new CompletableFuture<>();
                    var sent = turn.thenCombine(
                            CompletableFuture.completedFuture(BodyHandlers.discarding()), http::sendAsync);
                    turns.put(turn);
                    sent.get().get();
                }));
        asking.route("/relay/host", () -> {
            for (int i = 0; i < 5; i++) {
                turns.take().complete(get);
            }
        });
    }

    static void addJdkClient(Asking asking, String name, HttpClient.Version version, int port) {
        HttpClient http = HttpClient.newBuilder().version(version).build();
        HttpRequest post = HttpRequest.newBuilder(URI.create("http://" + Asking.HOST + ":" + port + "/"))
                .POST(HttpRequest.BodyPublishers.ofString("tea"))
                .build();
        // A connection becomes HTTP/2 only at a request with no body.
        http.sendAsync(HttpRequest.newBuilder(post.uri()).build(), BodyHandlers.discarding())
                .join();
        asking.staged(name, port, () -> http.sendAsync(post, BodyHandlers.ofString()));
    }
}
