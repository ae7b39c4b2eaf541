package dev.systally.benchmark.measure;

import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Orders;
import dev.systally.tests.fixture.Postgres;
import dev.systally.tests.fixture.Redis;
import dev.systally.tests.fixture.Shop;
import java.util.List;
import java.util.function.Supplier;

/**
 * A sample to put under load.
 *
 * @param ready what it prints before its address
 * @param logs the files in its folder that grow under load
 */
public record Service(String name, Supplier<Jvm> command, String ready, List<String> routes, List<String> logs) {
    /** Its routes are clean, logging, CSV and one-byte reads. */
    public static Service shop() {
        return new Service(
                "The shop",
                Shop::command,
                "The shop is open at ",
                List.of("/products/1", "/checkout", "/export", "/catalog"),
                List.of("data/shop.log"));
    }

    /** Its routes ask Redis for each price, and for all at once. */
    public static Service orders(Postgres postgres, Redis redis) {
        return new Service(
                "Orders",
                () -> Orders.command(postgres, redis, null),
                "Orders are served at ",
                List.of("/v1/prices", "/v2/prices"),
                List.of());
    }
}
