package dev.systally.tests.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the service does. Each chore answers with {@link #ROWS} only if all that it wrote has arrived. */
enum Chore {
    /** Logs lines that are numbered in the order of the log. */
    LOG {
        @Override
        void perform(OutputStream answer) throws IOException {
            for (int i = 0; i < LOG_LINES; i++) {
                synchronized (LINES) {
                    LOGGER.info("{}", LINES.incrementAndGet());
                }
            }
            answer.write(ROWS.getBytes(UTF_8));
        }
    },
    /** Writes a new file row by row, and reads it back. */
    EXPORT {
        @Override
        void perform(OutputStream answer) throws IOException {
            answer.write(export());
        }
    },
    /** The same on a thread that lives for this request alone. */
    THREAD {
        @Override
        void perform(OutputStream answer) throws IOException {
            ExecutorService thread = Executors.newSingleThreadExecutor();
            try {
                answer.write(thread.submit(Chore::export).get());
            } catch (InterruptedException | ExecutionException e) {
                throw new IOException(e);
            } finally {
                thread.shutdown();
            }
        }
    },
    /** Flushes each row to the socket. */
    FEED {
        @Override
        void perform(OutputStream answer) throws IOException {
            writeRows(answer);
        }
    };

    static final int LOG_LINES = 20;
    static final int ROW_COUNT = 100;
    static final String ROWS =
            IntStream.range(0, ROW_COUNT).mapToObj(Chore::row).collect(Collectors.joining());

    private static final Logger LOGGER = LoggerFactory.getLogger(Chore.class);
    private static final AtomicLong LINES = new AtomicLong();
    private static final AtomicLong EXPORTS = new AtomicLong();

    abstract void perform(OutputStream answer) throws IOException;

    String route() {
        return "/" + name().toLowerCase(Locale.ROOT);
    }

    private static byte[] export() throws IOException {
        Path file = Path.of("export-" + EXPORTS.incrementAndGet() + ".csv");
        try (OutputStream out = new FileOutputStream(file.toFile())) {
            writeRows(out);
            return Files.readAllBytes(file);
        } finally {
            Files.delete(file);
        }
    }

    private static void writeRows(OutputStream out) throws IOException {
        for (int i = 0; i < ROW_COUNT; i++) {
            out.write(row(i).getBytes(UTF_8));
            out.flush();
        }
    }

    private static String row(int number) {
        return "row," + number + "\n";
    }
}
