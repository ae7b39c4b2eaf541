package dev.systally.tests.servers;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Kafka's producer. In its chain, each record is sent from the callback of the one before. */
public final class KafkaClient implements Asking.Clients {
    private static final ProducerRecord<String, String> RECORD = new ProducerRecord<>("orders", "tea");

    @Override
    public void addTo(Asking asking) throws Exception {
        int port = Integer.getInteger("kafka.port");
        Producer<String, String> producer = new KafkaProducer<>(
                Map.<String, Object>of(
                        "bootstrap.servers", Asking.HOST + ":" + port, "enable.metrics.push", false, "linger.ms", 0),
                new StringSerializer(),
                new StringSerializer());
        producer.send(RECORD).get();
        asking.add("kafka", port, () -> producer.send(RECORD).get(), () -> {
            CompletableFuture<Void> done = new CompletableFuture<>();
            send(producer, Asking.CHAIN, done);
            done.get();
        });
        asking.route("/kafka/mended", () -> {
            for (int i = 0; i < 8; i++) {
                producer.send(RECORD);
            }
            producer.flush();
        });
    }

    private static void send(Producer<String, String> producer, int left, CompletableFuture<Void> done) {
        if (left == 0) {
            done.complete(null);
        } else {
            producer.send(RECORD, (metadata, failure) -> send(producer, left - 1, done));
        }
    }
}
