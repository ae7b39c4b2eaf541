package dev.systally.tests.sockets.client;

import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.StatefulRedisConnection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.Response;

/** Jedis and Lettuce, pipelined and not, against the Redis on a loopback port. Usage: {@code RedisClients PORT}. */
public final class RedisClients {
    private RedisClients() {}

    public static void main(String[] args) throws Exception {
        int port = Integer.parseInt(args[0]);
        try (Jedis jedis = new Jedis("127.0.0.1", port, 60_000)) {
            jedis.flushAll();
            jedis(jedis);
        }
        RedisClient client = RedisClient.create(RedisURI.create("127.0.0.1", port));
        try (StatefulRedisConnection<String, String> connection = client.connect()) {
            lettuce(connection);
        } finally {
            client.shutdown(Duration.ZERO, Duration.ofSeconds(30));
        }
    }

    private static void jedis(Jedis jedis) {
        List<Object> results = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            results.add(jedis.append("jedis", value(i)));
        }
        results.add(jedis.get("jedis"));
        Digest.print("jedis", results);

        List<Response<?>> responses = new ArrayList<>();
        try (Pipeline pipeline = jedis.pipelined()) {
            for (int i = 0; i < 3000; i++) {
                responses.add(pipeline.rpush("jedis-list", value(i)));
            }
            responses.add(pipeline.lrange("jedis-list", 0, -1));
        }
        results.clear();
        responses.forEach(response -> results.add(response.get()));
        Digest.print("jedis pipelined", results);
    }

    private static void lettuce(StatefulRedisConnection<String, String> connection) throws Exception {
        List<Object> results = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            results.add(connection.sync().append("lettuce", value(i)));
        }
        results.add(connection.sync().get("lettuce"));
        Digest.print("lettuce", results);

        // Lettuce flushes each command by itself, so this is a run of small writes on its event loop.
        List<RedisFuture<?>> futures = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            futures.add(connection.async().rpush("lettuce-list", value(i)));
        }
        futures.add(connection.async().lrange("lettuce-list", 0, -1));
        results.clear();
        for (RedisFuture<?> future : futures) {
            results.add(future.get());
        }
        Digest.print("lettuce pipelined", results);
    }

    private static String value(int i) {
        return ("v" + i).repeat(i % 250 == 249 ? 5000 : 1);
    }
}
