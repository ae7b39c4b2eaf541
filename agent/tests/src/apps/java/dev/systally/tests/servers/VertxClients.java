package dev.systally.tests.servers;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgConnection;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.Request;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.PoolOptions;
import io.vertx.sqlclient.Tuple;
import java.util.function.Supplier;

/** Vert.x's SQL and Redis clients. */
public final class VertxClients implements Asking.Clients {
    @Override
    public void addTo(Asking asking) throws Exception {
        Vertx vertx = Vertx.vertx();
        PgConnectOptions database = new PgConnectOptions()
                .setHost(Asking.HOST)
                .setPort(Asking.POSTGRES)
                .setUser("systally")
                .setDatabase("postgres")
                .setCachePreparedStatements(true);
        PgConnection shared = await(PgConnection.connect(vertx, database));
        await(shared.preparedQuery("select $1::int").execute(Tuple.of(1)));
        add(
                asking,
                "vertx-pg",
                Asking.POSTGRES,
                () -> shared.preparedQuery("select $1::int").execute(Tuple.of(1)));
        Pool pool = Pool.pool(vertx, database, new PoolOptions().setMaxSize(1));
        add(asking, "vertx-pool", Asking.POSTGRES, () -> pool.query("select 1").execute());

        RedisConnection redis = await(Redis.createClient(vertx, "redis://" + Asking.HOST + ":" + Asking.REDIS)
                .connect());
        add(
                asking,
                "vertx-redis",
                Asking.REDIS,
                () -> redis.send(Request.cmd(Command.GET).arg("tea")));
    }

    static void add(Asking asking, String name, int port, Supplier<Future<?>> ask) {
        asking.add(name, port, () -> await(ask.get()), () -> {
            Future<?> last = Future.succeededFuture();
            for (int i = 0; i < Asking.CHAIN; i++) {
                last = last.compose(answer -> ask.get());
            }
            await(last);
        });
    }

    static <T> T await(Future<T> future) throws Exception {
        return future.toCompletionStage().toCompletableFuture().get();
    }
}
