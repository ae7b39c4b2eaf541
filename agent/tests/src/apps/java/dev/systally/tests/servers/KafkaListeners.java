package dev.systally.tests.servers;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.annotation.EnableKafka;
import org.springframework.kafka.annotation.KafkaHandler;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.config.ConcurrentKafkaListenerContainerFactory;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;

/** A poll loop and Spring's listeners, on the broker at {@code kafka}. Each gets every record of one topic. */
public final class KafkaListeners implements Rounds.Part {
    private static final String TOPIC = System.getProperty("queue");

    private final Producer<String, String> producer = new KafkaProducer<>(
            Map.of("bootstrap.servers", System.getProperty("kafka")), new StringSerializer(), new StringSerializer());

    public KafkaListeners() {
        producer.partitionsFor(TOPIC);
        new Thread(KafkaListeners::loop).start();
        new AnnotationConfigApplicationContext(Annotated.class, ByType.class).registerShutdownHook();
    }

    private static Map<String, Object> settings(int mostInAPoll) {
        return new HashMap<>(Map.of(
                "bootstrap.servers",
                System.getProperty("kafka"),
                "group.id",
                UUID.randomUUID().toString(),
                "auto.offset.reset",
                "earliest",
                "max.poll.records",
                mostInAPoll,
                "key.deserializer",
                StringDeserializer.class,
                "value.deserializer",
                StringDeserializer.class));
    }

    private static void loop() {
        try (Consumer<String, String> consumer = new KafkaConsumer<>(settings(3))) {
            consumer.subscribe(Pattern.compile(TOPIC));
            while (true) {
                for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofSeconds(1))) {
                    Rounds.work();
                }
            }
        }
    }

    @Override
    public void round() {
        for (int i = 0; i < Rounds.EACH; i++) {
            producer.send(new ProducerRecord<>(TOPIC, "tea"));
        }
        producer.flush();
    }

    @EnableKafka
    static class Annotated {
        @Bean
        ConcurrentKafkaListenerContainerFactory<String, String> kafkaListenerContainerFactory() {
            ConcurrentKafkaListenerContainerFactory<String, String> factory =
                    new ConcurrentKafkaListenerContainerFactory<>();
            factory.setConsumerFactory(new DefaultKafkaConsumerFactory<>(settings(3)));
            return factory;
        }

        @KafkaListener(topics = "${queue}", groupId = "${queue}-one")
        void one(String text) {
            Rounds.work();
        }

        @KafkaListener(
                topics = "${queue}",
                groupId = "${queue}-batch",
                batch = "true",
                properties = "max.poll.records=1")
        void batch(List<String> texts) {
            Rounds.work();
        }
    }

    @KafkaListener(topics = "${queue}", groupId = "${queue}-typed")
    static class ByType {
        @KafkaHandler
        void number(Long number) {}

        @KafkaHandler
        void text(String text) {
            Rounds.work();
        }
    }
}
