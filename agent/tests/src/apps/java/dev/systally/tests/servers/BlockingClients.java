package dev.systally.tests.servers;

import java.io.InputStream;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;

/** Clients that read and write on their caller's thread. The requests take turns on one connection. */
public final class BlockingClients implements Asking.Clients {
    @Override
    public void addTo(Asking asking) throws Exception {
        Jedis jedis = new Jedis(Asking.HOST, Asking.REDIS);
        jedis.ping();
        asking.blocking("jedis", Asking.REDIS, () -> {
            synchronized (jedis) {
                jedis.get("tea");
            }
        });
        asking.route("/jedis/mended", () -> {
            synchronized (jedis) {
                Pipeline pipeline = jedis.pipelined();
                for (int i = 0; i < 8; i++) {
                    pipeline.get("tea");
                }
                pipeline.sync();
            }
        });

        Socket socket = new Socket(Asking.HOST, Asking.REDIS);
        socket.setTcpNoDelay(true);
        asking.blocking("socket", Asking.REDIS, () -> {
            synchronized (socket) {
                socket.getOutputStream().write("PI".getBytes(StandardCharsets.US_ASCII));
                socket.getOutputStream().write("NG\r\n".getBytes(StandardCharsets.US_ASCII));
                socket.getInputStream().readNBytes(3);
                socket.getInputStream().readNBytes(4);
            }
        });

        URI backend = URI.create("http://" + Asking.HOST + ":" + asking.backend + "/");
        asking.blocking("url", asking.backend, () -> {
            try (InputStream in = backend.toURL().openStream()) {
                in.readAllBytes();
            }
        });
    }
}
