package dev.systally.probe.job;

import dev.systally.config.Options;
import dev.systally.probe.Probe;
import dev.systally.runtime.hook.Advice;

/** JMS listeners on any provider, message-driven beans among them. */
public final class JmsProbe extends Probe {
    @Override
    protected void setUp(Options options) {
        Advice listen = new JobAdvice(options, "onMessage");
        tapInterface(listen, "jakarta/jms/MessageListener", "onMessage(Ljakarta/jms/Message;)V");
        tapInterface(listen, "javax/jms/MessageListener", "onMessage(Ljavax/jms/Message;)V");
    }
}
