package dev.systally.tests.servers;

import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpVersion;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import okhttp3.Call;
import okhttp3.Callback;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.ByteBufFlux;
import reactor.netty.http.HttpProtocol;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;

/** Asynchronous HTTP clients, on HTTP/1.1 with a queue for one connection, and on HTTP/2. */
public final class HttpClients implements Asking.Clients {
    @Override
    public void addTo(Asking asking) throws Exception {
        Vertx vertx = Vertx.vertx();
        int http2 = VertxClients.await(vertx.createHttpServer()
                        .requestHandler(request -> request.body()
                                .onSuccess(body -> request.response().end("ok")))
                        .listen(0, Asking.HOST))
                .actualPort();

        CommonClients.addJdkClient(asking, "jdk-h2", java.net.http.HttpClient.Version.HTTP_2, http2);
        addOkHttp(asking, "okhttp", Protocol.HTTP_1_1, asking.backend);
        addOkHttp(asking, "okhttp-h2", Protocol.H2_PRIOR_KNOWLEDGE, http2);
        ApacheClients.addTo(asking, http2);
        addReactor(asking, "reactor", HttpProtocol.HTTP11, asking.backend);
        addReactor(asking, "reactor-h2", HttpProtocol.H2C, http2);
        addVertx(asking, vertx, "vertx-http", HttpVersion.HTTP_1_1, asking.backend);
        addVertx(asking, vertx, "vertx-h2", HttpVersion.HTTP_2, http2);
    }

    private static void addOkHttp(Asking asking, String name, Protocol protocol, int port) {
        OkHttpClient client =
                new OkHttpClient.Builder().protocols(List.of(protocol)).build();
        client.dispatcher().setMaxRequestsPerHost(protocol == Protocol.HTTP_1_1 ? 1 : 3);
        Request request =
                new Request.Builder().url("http://" + Asking.HOST + ":" + port).build();
        asking.staged(name, port, () -> {
            CompletableFuture<String> answer = new CompletableFuture<>();
            client.newCall(request).enqueue(new Callback() {
                @Override
                public void onResponse(Call call, Response response) throws IOException {
                    answer.complete(response.body().string());
                }

                @Override
                public void onFailure(Call call, IOException e) {
                    answer.completeExceptionally(e);
                }
            });
            return answer;
        });
    }

    private static void addReactor(Asking asking, String name, HttpProtocol protocol, int port) {
        HttpClient client = HttpClient.create(ConnectionProvider.builder(name)
                        .maxConnections(1)
                        .pendingAcquireMaxCount(100)
                        .build())
                .protocol(protocol)
                .baseUrl("http://" + Asking.HOST + ":" + port);
        asking.add(
                name,
                port,
                () -> post(client).block(),
                () -> Flux.range(0, Asking.CHAIN).concatMap(i -> post(client)).blockLast());
    }

    private static Mono<String> post(HttpClient client) {
        return client.post()
                .uri("/")
                .send(ByteBufFlux.fromString(Mono.just("tea")))
                .responseSingle((head, body) -> body.asString());
    }

    private static void addVertx(Asking asking, Vertx vertx, String name, HttpVersion version, int port) {
        var client = vertx.createHttpClient(
                new HttpClientOptions().setProtocolVersion(version).setHttp2ClearTextUpgrade(false),
                new io.vertx.core.http.PoolOptions().setHttp1MaxSize(1));
        VertxClients.add(
                asking,
                name,
                port,
                () -> client.request(HttpMethod.POST, port, Asking.HOST, "/")
                        .compose(request -> request.send("tea").compose(response -> response.body())));
    }
}
