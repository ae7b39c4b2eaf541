package dev.systally.tests.loggers;

import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/**
 * Logs what the lines of standard input ask for, such as {@code info flushing 100} or {@code error console 1}, and
 * answers each on standard error. Log files go to the folder in the {@code logs} system property.
 */
abstract class Script {
    private int users;

    abstract void debug(String logger, String message);

    abstract void info(String logger, String message);

    /** Logs an object, whose {@code toString} the framework calls. */
    abstract void describe(String logger, Object subject);

    abstract void error(String logger, String message);

    /** Stops the framework, which flushes and closes its appenders. */
    abstract void stop();

    final void run() throws IOException {
        BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String command; (command = commands.readLine()) != null; ) {
            String[] words = command.split(" ", -1);
            handle(words[0], words[1], Integer.parseInt(words[2]));
            System.err.println("done " + command);
        }
        stop();
    }

    /** A new name each time, in letters, which no folding by shape would take. */
    final String nextUser() {
        return "zq" + (char) ('a' + users % 26) + (char) ('a' + users++ / 26 % 26);
    }

    final String logs() {
        return System.getProperty("logs");
    }

    private void handle(String level, String logger, int lines) {
        for (int i = 0; i < lines; i++) {
            String message = "order " + (100_000 + i) + " was packed and is waiting for the courier";
            switch (level) {
                case "debug":
                    debug(logger, message);
                    break;
                case "info":
                    info(logger, message);
                    break;
                case "error":
                    error(logger, message);
                    break;
                case "describe":
                    describe(logger, new Talkative());
                    break;
                case "print":
                    System.out.print(message + "\n");
                    break;
                default:
                    throw new IllegalArgumentException("unknown command " + level);
            }
        }
    }

    /** Does I/O when it is formatted, as an entity that loads its fields lazily does. */
    private static final class Talkative {
        @Override
        public String toString() {
            try (FileOutputStream data = new FileOutputStream(System.getProperty("logs") + "/data", true)) {
                data.write('.');
                return "an order";
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
