package dev.systally.tests.servers;

import java.net.URI;
import org.apache.hc.client5.http.async.methods.SimpleRequestBuilder;
import org.apache.hc.client5.http.impl.async.CloseableHttpAsyncClient;
import org.apache.hc.client5.http.impl.async.HttpAsyncClients;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManagerBuilder;
import org.apache.http.client.methods.HttpGet;

/** Apache's asynchronous clients. On HTTP/1.1 each has a queue for one connection. */
final class ApacheClients {
    private ApacheClients() {}

    static void addTo(Asking asking, int http2) {
        add(
                asking,
                "apache",
                asking.backend,
                HttpAsyncClients.custom()
                        .setConnectionManager(PoolingAsyncClientConnectionManagerBuilder.create()
                                .setMaxConnPerRoute(1)
                                .build())
                        .build());
        add(asking, "apache-h2", http2, HttpAsyncClients.createHttp2Default());

        var older = org.apache.http.impl.nio.client.HttpAsyncClients.custom()
                .setMaxConnPerRoute(1)
                .build();
        older.start();
        asking.blocking(
                "apache-old",
                asking.backend,
                () -> older.execute(new HttpGet(url(asking.backend)), null).get());
    }

    private static void add(Asking asking, String name, int port, CloseableHttpAsyncClient client) {
        client.start();
        asking.blocking(
                name,
                port,
                () -> client.execute(SimpleRequestBuilder.get(url(port)).build(), null)
                        .get());
    }

    private static URI url(int port) {
        return URI.create("http://" + Asking.HOST + ":" + port + "/");
    }
}
