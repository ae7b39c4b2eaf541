package dev.systally.benchmark.section;

import static dev.systally.benchmark.result.Estimate.number;

import dev.systally.benchmark.measure.Variant;
import dev.systally.benchmark.result.Table;
import dev.systally.tests.fixture.Shop;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Counts, which need no rounds: the writes of the route that flushes 100 tiny chunks. */
final class Chunks {
    private static final String ROUTE = "/feed";
    private static final int REQUESTS = 300;

    private Chunks() {}

    static List<Table> run() {
        Table table = new Table(
                "The shop: `" + ROUTE + "`, 100 flushed chunks",
                "The kernel's count of all writes by the process, over %d requests after as many. Every reply was the same."
                        .formatted(REQUESTS),
                "Variant",
                "Writes per request",
                "Times fewer");
        Set<String> replies = new HashSet<>();
        double unbatched = writes(Variant.NONE, replies);
        double batched = writes(Variant.SOCKETS, replies);
        if (replies.size() != 1) {
            throw new IllegalStateException(ROUTE + " gave " + replies.size() + " different replies");
        }
        table.row(Variant.NONE.label(), number(unbatched, 1), "1");
        table.row(Variant.SOCKETS.label(), number(batched, 1), number(unbatched / batched, 1));
        return List.of(table);
    }

    private static double writes(Variant variant, Set<String> replies) {
        try (Shop shop = Shop.start(variant.on(Shop.command()))) {
            shop.get(ROUTE, REQUESTS);
            long before = shop.jvm().proc().io().writes();
            for (int i = 0; i < REQUESTS; i++) {
                replies.add(shop.get(ROUTE));
            }
            return (double) (shop.jvm().proc().io().writes() - before) / REQUESTS;
        }
    }
}
