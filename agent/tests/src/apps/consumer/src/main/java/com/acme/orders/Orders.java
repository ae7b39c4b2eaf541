package com.acme.orders;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@SpringBootApplication
@RestController
public class Orders {
    private final Purchases purchases;
    private final JdbcTemplate jdbc;

    Orders(Purchases purchases, JdbcTemplate jdbc) {
        this.purchases = purchases;
        this.jdbc = jdbc;
        purchases.saveAll(LongStream.range(0, 20).mapToObj(Purchase::new).toList());
    }

    public static void main(String[] args) {
        SpringApplication.run(Orders.class, args);
    }

    @GetMapping("/orders")
    List<String> lazily() {
        return names(purchases.findAll());
    }

    @GetMapping("/orders/joined")
    List<String> joined() {
        return names(purchases.findAllWithCustomers());
    }

    private static List<String> names(List<Purchase> all) {
        List<String> names = new ArrayList<>();
        for (Purchase purchase : all) {
            names.add(purchase.getCustomer().getName());
        }
        return names;
    }

    @GetMapping("/queries/{count}")
    int queries(@PathVariable int count) {
        for (int i = 0; i < count; i++) {
            jdbc.execute("select 1");
        }
        return count;
    }

    @GetMapping("/later/{count}")
    Callable<Integer> later(@PathVariable int count) {
        return () -> queries(count);
    }
}
