package dev.systally.samples.orders;

import java.util.List;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;

/** Puts a few orders into the database, and the prices of their products into Redis. */
@Component
class Catalog implements ApplicationRunner {
    static final List<String> PRODUCTS = List.of("tea", "coffee", "cocoa", "milk", "sugar", "honey", "mint", "lemon");

    private final OrderRepository orders;
    private final StringRedisTemplate redis;

    Catalog(OrderRepository orders, StringRedisTemplate redis) {
        this.orders = orders;
        this.redis = redis;
    }

    @Override
    public void run(ApplicationArguments arguments) {
        for (int id = 1; id <= PRODUCTS.size(); id++) {
            String product = PRODUCTS.get(id - 1);
            orders.save(new Order(id, "customer-" + id % 3, List.of(new OrderLine(id, product, id))));
            redis.opsForValue().set("price:" + product, id + ".50");
        }
    }
}
