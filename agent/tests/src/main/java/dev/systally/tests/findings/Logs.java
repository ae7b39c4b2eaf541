package dev.systally.tests.findings;

import ch.qos.logback.classic.LoggerContext;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.function.Consumer;
import java.util.logging.FileHandler;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.apache.logging.log4j.LogManager;
import org.slf4j.LoggerFactory;

/**
 * Logs to the console and to a file: {@code Logs logback|log4j2|jul EVENTS PAUSE_MILLIS}. {@code -Dfixed=true} applies
 * what unbuffered-logging says, here and in the configuration files.
 */
public final class Logs {
    private static final boolean FIXED = Boolean.getBoolean("fixed");

    private Logs() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        System.setProperty("flush", Boolean.toString(!FIXED));
        int events = Integer.parseInt(args[1]);
        long pause = Long.parseLong(args[2]);
        if (args[0].equals("logback")) {
            if (FIXED) {
                System.setOut(new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out))));
            }
            log(LoggerFactory.getLogger("orders")::info, events, pause);
            ((LoggerContext) LoggerFactory.getILoggerFactory()).stop();
            System.out.flush();
        } else if (args[0].equals("log4j2")) {
            if (FIXED) {
                System.setOut(new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out))) {
                    @Override
                    public void flush() {}
                });
            }
            log(LogManager.getLogger("orders")::info, events, pause);
            LogManager.shutdown();
            System.out.close();
        } else {
            log(jul()::info, events, pause);
        }
    }

    private static void log(Consumer<String> logger, int events, long pause) throws InterruptedException {
        for (int i = 0; i < events; i++) {
            logger.accept("Shipped order " + i);
            if (pause > 0) {
                Thread.sleep(pause);
            }
        }
    }

    private static Logger jul() throws IOException {
        try (InputStream settings =
                Logs.class.getResourceAsStream(FIXED ? "/logging-fixed.properties" : "/logging.properties")) {
            java.util.logging.LogManager.getLogManager().readConfiguration(settings);
        }
        return Logger.getLogger("");
    }

    /** For the console. */
    public static final class BufferedConsole extends StreamHandler {
        public BufferedConsole() {
            super(new BufferedOutputStream(System.err), new SimpleFormatter());
        }

        @Override
        public synchronized void close() {
            flush();
        }
    }

    /** For a file. */
    public static final class BufferedFile extends FileHandler {
        public BufferedFile() throws IOException {}

        @Override
        public synchronized void flush() {}
    }
}
