package dev.systally.tests.servers;

import io.r2dbc.pool.ConnectionPool;
import io.r2dbc.pool.ConnectionPoolConfiguration;
import io.r2dbc.spi.Connection;
import io.r2dbc.spi.ConnectionFactories;
import io.r2dbc.spi.ConnectionFactory;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.util.function.Supplier;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** PostgreSQL through JDBC, and through R2DBC on a shared connection and on a pool of one. */
public final class DatabaseClients implements Asking.Clients {
    @Override
    public void addTo(Asking asking) throws Exception {
        String address = Asking.HOST + ":" + Asking.POSTGRES + "/postgres";
        java.sql.Connection jdbc = DriverManager.getConnection("jdbc:postgresql://" + address + "?user=systally");
        asking.blocking("jdbc", Asking.POSTGRES, () -> {
            synchronized (jdbc) {
                try (PreparedStatement query = jdbc.prepareStatement("select repeat('tea', 4000)")) {
                    query.executeQuery().next();
                }
            }
        });

        ConnectionFactory factory = ConnectionFactories.get("r2dbc:postgresql://systally@" + address);
        Connection shared = Mono.from(factory.create()).block();
        add(asking, "r2dbc", () -> query(shared));
        ConnectionPool pool = new ConnectionPool(ConnectionPoolConfiguration.builder(factory)
                .initialSize(1)
                .maxSize(1)
                .build());
        add(asking, "r2dbc-pool", () -> Flux.usingWhen(pool.create(), DatabaseClients::query, Connection::close));
    }

    private static Flux<Object> query(Connection connection) {
        return Flux.from(connection.createStatement("select $1::int").bind(0, 1).execute())
                .flatMap(result -> result.map((row, columns) -> row.get(0)));
    }

    private static void add(Asking asking, String name, Supplier<Flux<Object>> ask) {
        asking.add(
                name,
                Asking.POSTGRES,
                () -> ask.get().blockLast(),
                () -> Flux.range(0, Asking.CHAIN).concatMap(i -> ask.get()).blockLast());
    }
}
