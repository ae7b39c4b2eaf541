package dev.systally.samples.orders;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Redis, through Lettuce's one shared connection. */
@RestController
class PriceController {
    private static final List<String> KEYS =
            Catalog.PRODUCTS.stream().map(product -> "price:" + product).toList();

    private final StringRedisTemplate redis;

    PriceController(StringRedisTemplate redis) {
        this.redis = redis;
    }

    @GetMapping("/v1/prices")
    List<String> prices() {
        List<String> prices = new ArrayList<>();
        for (String key : KEYS) {
            prices.add(redis.opsForValue().get(key));
        }
        return prices;
    }

    @GetMapping("/v2/prices")
    List<String> pricesAtOnce() {
        return Objects.requireNonNull(redis.opsForValue().multiGet(KEYS));
    }
}
