package dev.systally.samples.orders;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.http.client.ClientHttpRequestFactory;
import org.springframework.http.client.HttpComponentsClientHttpRequestFactory;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.client.RestClient;

/** A supplier's HTTP API: stock through the JDK's client, and ratings through Apache's. */
@RestController
class SupplyController {
    private static final String ALL = String.join(",", Catalog.PRODUCTS);

    private final RestClient stock = client(new JdkClientHttpRequestFactory());
    private final RestClient ratings = client(new HttpComponentsClientHttpRequestFactory());
    private final Environment settings;

    SupplyController(Environment settings) {
        this.settings = settings;
    }

    private static RestClient client(ClientHttpRequestFactory factory) {
        return RestClient.builder()
                .requestFactory(factory)
                .requestInterceptor(new RequestId())
                .build();
    }

    @GetMapping("/v1/stock")
    String stock() {
        List<String> levels = new ArrayList<>();
        for (String product : Catalog.PRODUCTS) {
            levels.add(stock.get().uri(url("stock", product)).retrieve().body(String.class));
        }
        return String.join(",", levels);
    }

    @GetMapping("/v2/stock")
    @Nullable
    String stockAtOnce() {
        return stock.get().uri(url("stock", ALL)).retrieve().body(String.class);
    }

    @GetMapping("/v1/ratings")
    String ratings() {
        List<String> stars = new ArrayList<>();
        for (String product : Catalog.PRODUCTS) {
            stars.add(ratings.get().uri(url("ratings", product)).retrieve().body(String.class));
        }
        return String.join(",", stars);
    }

    @GetMapping("/v2/ratings")
    @Nullable
    String ratingsAtOnce() {
        return ratings.get().uri(url("ratings", ALL)).retrieve().body(String.class);
    }

    private String url(String what, String products) {
        return settings.getRequiredProperty("supplier.url") + "/" + what + "?products=" + products;
    }
}
