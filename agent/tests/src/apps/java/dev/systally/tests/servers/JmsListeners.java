package dev.systally.tests.servers;

import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.Session;
import java.lang.reflect.Proxy;
import java.util.List;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.jms.annotation.EnableJms;
import org.springframework.jms.annotation.JmsListener;
import org.springframework.jms.config.DefaultJmsListenerContainerFactory;
import org.springframework.jms.config.SimpleJmsListenerContainerFactory;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.listener.DefaultMessageListenerContainer;
import org.springframework.jms.listener.adapter.MessageListenerAdapter;

/** JMS listeners of every shape, on an ActiveMQ broker inside this JVM. Its superclass loads before any of JMS does. */
public final class JmsListeners extends PlainHandler implements Rounds.Part {
    private static final ConnectionFactory BROKER =
            new ActiveMQConnectionFactory("vm://shop?broker.persistent=false&broker.useJmx=false");

    public JmsListeners() throws JMSException {
        Connection connection = BROKER.createConnection();
        listen(connection, "inheriting", new Inheriting());
        listen(connection, "lambda", message -> Rounds.work());
        listen(connection, "reference", new Receiver()::take);
        listen(connection, "proxied", proxyOf(new Proxied()));
        connection.start();
        contain("contained", new Contained());
        MessageListenerAdapter adapter = new MessageListenerAdapter(new Receiver());
        adapter.setDefaultListenerMethod("receive");
        contain("adapted", adapter);
        new AnnotationConfigApplicationContext(Annotated.class).registerShutdownHook();
    }

    private static void listen(Connection connection, String queue, MessageListener listener) throws JMSException {
        Session session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
        session.createConsumer(session.createQueue(queue)).setMessageListener(listener);
    }

    private static void contain(String queue, Object listener) {
        DefaultMessageListenerContainer container = new DefaultMessageListenerContainer();
        container.setConnectionFactory(BROKER);
        container.setDestinationName(queue);
        container.setMessageListener(listener);
        container.afterPropertiesSet();
        container.start();
    }

    private static MessageListener proxyOf(MessageListener listener) {
        return (MessageListener) Proxy.newProxyInstance(
                JmsListeners.class.getClassLoader(),
                new Class<?>[] {MessageListener.class},
                (proxy, method, arguments) -> method.invoke(listener, arguments));
    }

    @Override
    public void round() {
        JmsTemplate template = new JmsTemplate(BROKER);
        for (String queue :
                List.of("inheriting", "lambda", "reference", "proxied", "contained", "adapted", "polled", "pushed")) {
            for (int i = 0; i < Rounds.EACH; i++) {
                template.convertAndSend(queue, "tea");
            }
        }
        // It is no listener, so this is no request.
        onMessage(null);
    }

    interface Indirect extends MessageListener {}

    static final class Inheriting extends PlainHandler implements Indirect {}

    static final class Proxied extends PlainHandler implements MessageListener {}

    static final class Contained implements MessageListener {
        @Override
        public void onMessage(Message message) {
            Rounds.work();
        }
    }

    public static final class Receiver {
        void take(Message message) {
            Rounds.work();
        }

        public void receive(String text) {
            Rounds.work();
        }
    }

    @EnableJms
    static class Annotated {
        @Bean
        DefaultJmsListenerContainerFactory jmsListenerContainerFactory() {
            DefaultJmsListenerContainerFactory factory = new DefaultJmsListenerContainerFactory();
            factory.setConnectionFactory(BROKER);
            return factory;
        }

        @Bean
        SimpleJmsListenerContainerFactory simple() {
            SimpleJmsListenerContainerFactory factory = new SimpleJmsListenerContainerFactory();
            factory.setConnectionFactory(BROKER);
            return factory;
        }

        @JmsListener(destination = "polled")
        void polled(String text) {
            Rounds.work();
        }

        @JmsListener(destination = "pushed", containerFactory = "simple")
        void pushed(String text) {
            Rounds.work();
        }
    }
}
