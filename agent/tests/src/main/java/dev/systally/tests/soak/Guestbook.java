package dev.systally.tests.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.LoggerContext;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The whole of a web application that brings its own Logback. It shows the agent its classes in each way that it can: as
 * call sites, as a stream, as an appender, and as a task on a pool that outlives it.
 */
public final class Guestbook extends HttpServlet {
    static final int SIGNATURES = 50;

    private static final Logger LOG = LoggerFactory.getLogger(Guestbook.class);

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        try (OutputStream book = new FileOutputStream("guestbook.txt", true) {}) {
            for (int i = 0; i < SIGNATURES; i++) {
                book.write("a guest\n".getBytes(UTF_8));
                LOG.info("A guest has signed");
            }
        }
        CompletableFuture.runAsync(() -> LOG.info("Signed on another thread"), ForkJoinPool.commonPool())
                .join();
        response.getWriter()
                .print(
                        getClass().getClassLoader() == LOG.getClass().getClassLoader()
                                ? getClass().getClassLoader()
                                : "a shared Logback");
    }

    @Override
    public void destroy() {
        ((LoggerContext) LoggerFactory.getILoggerFactory()).stop();
    }
}
