package dev.systally.tests.loggers;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.FileAppender;
import ch.qos.logback.core.encoder.EchoEncoder;
import java.io.IOException;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Logs through the appenders of logback.xml. */
public final class WithLogback extends Script {
    public static void main(String[] args) throws IOException {
        new WithLogback().run();
    }

    @Override
    void debug(String logger, String message) {
        LoggerFactory.getLogger(logger).debug(message);
    }

    @Override
    void info(String logger, String message) {
        if (logger.equals("tenants")) {
            MDC.put("tenant", nextUser());
        } else if (logger.equals("users")) {
            addAppenderFor(nextUser(), logger);
        }
        LoggerFactory.getLogger(logger).info(message);
    }

    private void addAppenderFor(String user, String logger) {
        LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
        FileAppender<ILoggingEvent> appender = new FileAppender<>();
        appender.setContext(context);
        appender.setName(user);
        appender.setFile(logs() + "/" + user + ".log");
        appender.setEncoder(new EchoEncoder<>());
        appender.start();
        context.getLogger(logger).detachAndStopAllAppenders();
        context.getLogger(logger).addAppender(appender);
    }

    @Override
    void describe(String logger, Object subject) {
        LoggerFactory.getLogger(logger).info("{}", subject);
    }

    @Override
    void error(String logger, String message) {
        LoggerFactory.getLogger(logger).error(message);
    }

    @Override
    void stop() {
        ((LoggerContext) LoggerFactory.getILoggerFactory()).stop();
    }
}
