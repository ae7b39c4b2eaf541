package dev.systally.tests.loggers;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.logging.ConsoleHandler;
import java.util.logging.FileHandler;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;

/** Logs through java.util.logging, with a log manager of its own. A handler has no name but that of its class. */
public final class WithJul extends Script {
    private final Map<String, Logger> loggers = new HashMap<>();

    public static void main(String[] args) throws IOException {
        System.setProperty("java.util.logging.manager", OwnLogging.class.getName());
        System.setProperty("java.util.logging.SimpleFormatter.format", "%4$s %5$s%n");
        if (!(LogManager.getLogManager() instanceof OwnLogging)) {
            throw new IllegalStateException("java.util.logging was started before main");
        }
        String logs = System.getProperty("logs");
        WithJul program = new WithJul();
        program.add("flushing", new FileHandler(logs + "/flushing.log"));
        program.add("buffered", new StreamHandler(new FileOutputStream(logs + "/buffered.log"), new SimpleFormatter()));
        program.add("rolling", new RollingHandler(logs + "/rolling.%g.log"));
        program.add("console", new StdoutHandler());
        program.run();
    }

    private void add(String name, Handler handler) {
        handler.setFormatter(new SimpleFormatter());
        handler.setLevel(Level.INFO);
        Logger logger = Logger.getLogger(name);
        logger.setUseParentHandlers(false);
        logger.setLevel(Level.ALL);
        logger.addHandler(handler);
        loggers.put(name, logger);
    }

    @Override
    void debug(String logger, String message) {
        Logger.getLogger(logger).fine(message);
    }

    @Override
    void info(String logger, String message) {
        Logger.getLogger(logger).info(message);
    }

    @Override
    void describe(String logger, Object subject) {
        Logger.getLogger(logger).log(Level.INFO, "{0}", subject);
    }

    @Override
    void error(String logger, String message) {
        Logger.getLogger(logger).severe(message);
    }

    @Override
    void stop() {
        loggers.values().forEach(logger -> logger.getHandlers()[0].close());
    }

    /** Takes effect only if nothing has touched java.util.logging before main. */
    public static final class OwnLogging extends LogManager {}

    private static final class RollingHandler extends FileHandler {
        RollingHandler(String pattern) throws IOException {
            super(pattern, 40_000, 30);
        }
    }

    private static final class StdoutHandler extends ConsoleHandler {
        @Override
        protected synchronized void setOutputStream(OutputStream stderr) {
            super.setOutputStream(System.out);
        }
    }
}
