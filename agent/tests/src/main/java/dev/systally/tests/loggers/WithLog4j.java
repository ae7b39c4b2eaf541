package dev.systally.tests.loggers;

import java.io.IOException;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.ThreadContext;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.FileAppender;

/** Logs through the appenders of log4j2.xml. */
public final class WithLog4j extends Script {
    public static void main(String[] args) throws IOException {
        new WithLog4j().run();
    }

    @Override
    void debug(String logger, String message) {
        LogManager.getLogger(logger).debug(message);
    }

    @Override
    void info(String logger, String message) {
        if (logger.equals("tenants")) {
            ThreadContext.put("tenant", nextUser());
        } else if (logger.equals("users")) {
            addAppenderFor(nextUser(), (Logger) LogManager.getLogger(logger));
        }
        LogManager.getLogger(logger).info(message);
    }

    private void addAppenderFor(String user, Logger logger) {
        FileAppender.Builder<?> builder = FileAppender.newBuilder();
        builder.setName(user);
        FileAppender appender =
                builder.withFileName(logs() + "/" + user + ".log").build();
        appender.start();
        logger.getAppenders().values().forEach(logger::removeAppender);
        logger.addAppender(appender);
    }

    @Override
    void describe(String logger, Object subject) {
        LogManager.getLogger(logger).info("{}", subject);
    }

    @Override
    void error(String logger, String message) {
        LogManager.getLogger(logger).error(message);
    }

    @Override
    void stop() {
        LogManager.shutdown();
    }
}
