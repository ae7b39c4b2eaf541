package dev.systally.samples.orders;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** JPA. An order's lines are lazy, so each order costs a query, whether this code or Jackson asks for them. */
@RestController
class OrderController {
    private final OrderRepository orders;

    OrderController(OrderRepository orders) {
        this.orders = orders;
    }

    @GetMapping("/v1/orders")
    List<Order> orders() {
        return orders.findAllByOrderById();
    }

    @GetMapping("/v2/orders")
    List<Order> ordersWithLines() {
        return orders.findAllWithLines();
    }

    @GetMapping("/v1/sizes")
    Map<Long, Integer> sizes() {
        return sizesOf(orders.findAllByOrderById());
    }

    @GetMapping("/v2/sizes")
    Map<Long, Integer> sizesWithLines() {
        return sizesOf(orders.findAllWithLines());
    }

    private static Map<Long, Integer> sizesOf(List<Order> found) {
        Map<Long, Integer> sizes = new TreeMap<>();
        for (Order order : found) {
            sizes.put(order.getId(), order.getLines().size());
        }
        return sizes;
    }

    /** Five different queries and no loop: nothing to mend. */
    @GetMapping("/summary")
    Summary summary() {
        return new Summary(
                orders.count(),
                orders.lastId(),
                orders.itemsSold(),
                orders.countByCustomer("customer-1"),
                orders.countByLinesProduct("tea"));
    }

    record Summary(long orders, long lastId, long itemsSold, long ofFirstCustomer, long withTea) {}
}
