package dev.systally.samples.orders;

import java.util.List;
import java.util.stream.Collectors;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Stands in for the supplier, so that the service needs no second process. */
@RestController
class SupplierController {
    @GetMapping({"/supplier/stock", "/supplier/ratings"})
    String figures(@RequestParam List<String> products) {
        return products.stream()
                .map(product -> Integer.toString(product.length()))
                .collect(Collectors.joining(","));
    }
}
