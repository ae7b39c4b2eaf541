package dev.systally.tests.datagrams;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.net.SyslogAppender;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.nio.NioDatagramChannel;
import java.nio.channels.Selector;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilder;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilderFactory;
import org.apache.logging.log4j.core.config.builder.impl.BuiltConfiguration;
import org.slf4j.LoggerFactory;

/** Sends numbered messages through the library that its argument names, and checks that each arrives in its turn. */
public final class LibraryClients {
    public static final int MESSAGES = 2000;

    private static final String HOST = "127.0.0.1";
    private static final int BURST = 40;

    private LibraryClients() {}

    public static void main(String[] args) throws Exception {
        Inbox.awaitAgent();
        Inbox inbox = new Inbox(HOST);
        Consumer<Integer> burst = args[0].equals("netty")
                ? netty(inbox)
                : inTurn(args[0].equals("logback") ? logback(inbox) : log4j(inbox));
        try (Selector nextRequest = Selector.open()) {
            for (int first = 0; first < MESSAGES; first += BURST) {
                burst.accept(first);
                nextRequest.selectNow();
                inbox.await(first + BURST);
            }
        }
        Inbox.check(inbox.received.size() == MESSAGES, "too many arrived");
        for (int i = 0; i < MESSAGES; i++) {
            Inbox.check(inbox.received.get(i).strip().endsWith(message(i)), inbox.received.get(i));
        }
        System.exit(0);
    }

    private static String message(int number) {
        return "order " + (10_000 + number) + " was paid";
    }

    private static Consumer<Integer> inTurn(Consumer<String> send) {
        return first -> {
            for (int i = first; i < first + BURST; i++) {
                send.accept(message(i));
            }
        };
    }

    private static Consumer<String> logback(Inbox inbox) {
        LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
        context.reset();
        SyslogAppender syslog = new SyslogAppender();
        syslog.setContext(context);
        syslog.setSyslogHost(HOST);
        syslog.setPort(inbox.address.getPort());
        syslog.setFacility("USER");
        syslog.start();
        context.getLogger("shop").addAppender(syslog);
        return context.getLogger("shop")::info;
    }

    private static Consumer<String> log4j(Inbox inbox) {
        ConfigurationBuilder<BuiltConfiguration> config = ConfigurationBuilderFactory.newConfigurationBuilder();
        config.add(config.newAppender("udp", "Socket")
                .addAttribute("protocol", "UDP")
                .addAttribute("host", HOST)
                .addAttribute("port", inbox.address.getPort())
                .add(config.newLayout("PatternLayout").addAttribute("pattern", "%m%n")));
        config.add(config.newRootLogger(Level.INFO).add(config.newAppenderRef("udp")));
        org.apache.logging.log4j.Logger logger =
                Configurator.initialize(config.build()).getLogger("shop");
        return message -> logger.info(message);
    }

    // The event loop group has no successor in Netty 4.1, and the inbox notices a write that fails.
    @SuppressWarnings({"deprecation", "FutureReturnValueIgnored"})
    private static Consumer<Integer> netty(Inbox inbox) throws InterruptedException {
        Channel channel = new Bootstrap()
                .group(new NioEventLoopGroup(1))
                .channel(NioDatagramChannel.class)
                .handler(new ChannelInboundHandlerAdapter())
                .bind(HOST, 0)
                .sync()
                .channel();
        Consumer<Integer> burst = inTurn(message -> channel.writeAndFlush(
                new DatagramPacket(Unpooled.copiedBuffer(message, StandardCharsets.US_ASCII), inbox.address)));
        return first -> channel.eventLoop().execute(() -> burst.accept(first));
    }
}
