package dev.systally.probe.job;

import dev.systally.config.Options;
import dev.systally.probe.Probe;

/** The consumers and callbacks of RabbitMQ's Java client. */
public final class RabbitProbe extends Probe {
    private static final String CLIENT = "com/rabbitmq/client/";

    @Override
    protected void setUp(Options options) {
        tapInterface(
                new JobAdvice(options, "handleDelivery"),
                CLIENT + "Consumer",
                "handleDelivery(Ljava/lang/String;L" + CLIENT + "Envelope;L" + CLIENT + "AMQP$BasicProperties;[B)V");
        tapInterface(
                new JobAdvice(options, "handle"),
                CLIENT + "DeliverCallback",
                "handle(Ljava/lang/String;L" + CLIENT + "Delivery;)V");
    }
}
