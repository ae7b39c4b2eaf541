package dev.systally.tests.servers;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.DefaultConsumer;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.Envelope;
import java.util.List;
import java.util.Objects;
import org.springframework.amqp.rabbit.annotation.EnableRabbit;
import org.springframework.amqp.rabbit.annotation.RabbitListener;
import org.springframework.amqp.rabbit.config.DirectRabbitListenerContainerFactory;
import org.springframework.amqp.rabbit.config.SimpleRabbitListenerContainerFactory;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;

/** A consumer, a callback and Spring's two containers, on the broker at the port {@code rabbit}. */
public final class RabbitListeners implements Rounds.Part {
    private static final String PREFIX = System.getProperty("queue");
    private static final List<String> QUEUES = List.of("consumer", "callback", "simple", "direct");
    private static final CachingConnectionFactory BROKER =
            new CachingConnectionFactory(Work.HOST, Integer.getInteger("rabbit"));

    public RabbitListeners() throws Exception {
        ConnectionFactory plain = new ConnectionFactory();
        plain.setHost(Work.HOST);
        plain.setPort(BROKER.getPort());
        Channel channel = plain.newConnection().createChannel();
        for (String queue : QUEUES) {
            channel.queueDeclare(PREFIX + queue, false, false, false, null);
        }
        channel.basicConsume(PREFIX + "consumer", true, new Orders(channel));
        channel.basicConsume(PREFIX + "callback", true, this::deliver, tag -> {});
        new AnnotationConfigApplicationContext(Annotated.class).registerShutdownHook();
    }

    private void deliver(String tag, Delivery delivery) {
        Rounds.work();
    }

    @Override
    public void round() {
        RabbitTemplate template = new RabbitTemplate(BROKER);
        template.setReplyTimeout(60_000);
        for (int i = 0; i < Rounds.EACH; i++) {
            for (String queue : QUEUES) {
                if (queue.equals("direct")) {
                    // The template's listener for the reply is no request.
                    Objects.requireNonNull(template.convertSendAndReceive(PREFIX + queue, "tea"));
                } else {
                    template.convertAndSend(PREFIX + queue, "tea");
                }
            }
        }
    }

    static final class Orders extends DefaultConsumer {
        Orders(Channel channel) {
            super(channel);
        }

        @Override
        public void handleDelivery(String tag, Envelope envelope, AMQP.BasicProperties properties, byte[] body) {
            Rounds.work();
        }
    }

    @EnableRabbit
    static class Annotated {
        @Bean
        SimpleRabbitListenerContainerFactory rabbitListenerContainerFactory() {
            SimpleRabbitListenerContainerFactory factory = new SimpleRabbitListenerContainerFactory();
            factory.setConnectionFactory(BROKER);
            return factory;
        }

        @Bean
        DirectRabbitListenerContainerFactory directFactory() {
            DirectRabbitListenerContainerFactory factory = new DirectRabbitListenerContainerFactory();
            factory.setConnectionFactory(BROKER);
            return factory;
        }

        @RabbitListener(queues = "${queue}simple")
        void simple(String text) {
            Rounds.work();
        }

        @RabbitListener(queues = "${queue}direct", containerFactory = "directFactory")
        String direct(String text) {
            Rounds.work();
            return text;
        }
    }
}
