package dev.systally.samples.orders;

import java.util.concurrent.CompletableFuture;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Kafka. Both routes answer only when the broker has every record. */
@RestController
class ShipmentController {
    private static final String TOPIC = "shipments";

    private final KafkaTemplate<String, String> kafka;

    ShipmentController(KafkaTemplate<String, String> kafka) {
        this.kafka = kafka;
    }

    @PostMapping("/v1/shipments")
    int ship() {
        for (String product : Catalog.PRODUCTS) {
            kafka.send(TOPIC, product).join();
        }
        return Catalog.PRODUCTS.size();
    }

    @PostMapping("/v2/shipments")
    int shipAtOnce() {
        var sends = Catalog.PRODUCTS.stream()
                .map(product -> kafka.send(TOPIC, product))
                .toList();
        sends.forEach(CompletableFuture::join);
        return sends.size();
    }
}
