package dev.systally.install;

import dev.systally.collector.export.Metric;
import dev.systally.collector.export.Reading;
import dev.systally.collector.export.otlp.OtelSettings;
import dev.systally.collector.export.otlp.OtlpEncoder;
import dev.systally.collector.export.otlp.OtlpPost;
import dev.systally.config.Environment;
import dev.systally.config.PushUrl;
import java.io.IOException;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** Pushes the series to the {@code otlp} URL. They are cumulative, so a push that fails needs no second try. */
final class OtlpPusher implements Runnable {
    /**
     * The JDK reads its settings for addresses, name caching and TLS at their first use, once and for all, and
     * applications set them as they start.
     */
    private static final long START_MILLIS = 30_000;

    /** For the last push's answer. A TLS handshake takes more round trips, and a JVM's first one much CPU. */
    private static final long LAST_SECONDS = 1;

    private static final long LAST_TLS_SECONDS = 2;

    private final PushUrl url;
    private final Supplier<Map<Metric, List<Reading>>> readings;
    private final long startMillis;
    private final boolean late;
    private final Thread timer = new AgentThreads("otlp").newThread(this);
    private @Nullable OtelSettings settings;
    private volatile @Nullable SSLSocketFactory tls;
    private volatile @Nullable Push current;
    private volatile boolean stopped;

    /** Whether the latest push has had no answer in the time that the last one would get. */
    private volatile boolean slow;

    private volatile String problem = "";

    /** {@code late} is whether the application has already been running. */
    OtlpPusher(PushUrl url, Supplier<Map<Metric, List<Reading>>> readings, long startMillis, boolean late) {
        this.url = url;
        this.readings = readings;
        this.startMillis = startMillis;
        this.late = late;
    }

    void start() {
        timer.start();
    }

    @Override
    public void run() {
        pause(late ? 0 : START_MILLIS);
        while (!stopped) {
            long start = System.nanoTime();
            OtelSettings known = settings();
            push(readings, TimeUnit.MILLISECONDS.toSeconds(known.timeoutMillis + 999), false);
            pause(known.intervalMillis - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
        }
    }

    private void pause(long millis) {
        long due = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        while (!stopped && due - System.nanoTime() > 0) {
            // An application that interrupts every thread would otherwise leave this one spinning.
            Thread.interrupted();
            LockSupport.parkNanos(due - System.nanoTime());
        }
    }

    /** Gives up a push that is under way, and waits for nothing. */
    void stop() {
        stopped = true;
        LockSupport.unpark(timer);
        Push push = current;
        if (push != null) {
            push.post.close();
        }
    }

    /** After {@link #stop}. A collector that is known to be slow is not waited for again. */
    void pushLast(Supplier<Map<Metric, List<Reading>>> last) {
        if (slow) {
            Messages.STDERR.accept("otlp: " + url + " is not answering, so the last push is left out.");
        } else {
            push(last, lastSeconds(), true);
        }
    }

    private long lastSeconds() {
        return url.tls ? LAST_TLS_SECONDS : LAST_SECONDS;
    }

    /** Read late, so that the properties which the application sets as it starts count too. */
    private synchronized OtelSettings settings() {
        if (settings == null) {
            settings = new OtelSettings(Environment.read(), System.getProperties(), url.credentials);
            settings.mistakes.forEach(Messages.STDERR);
        }
        return settings;
    }

    private void push(Supplier<Map<Metric, List<Reading>>> figures, long seconds, boolean last) {
        String outcome;
        try {
            OtelSettings known = settings();
            byte[] metrics = OtlpEncoder.encode(figures.get(), known.resource, startMillis);
            if (url.tls && tls == null) {
                tls = OtlpPost.tls(known);
            }
            outcome = deliver(new Push(OtlpPost.request(url.toString(), url.path, known, metrics)), seconds, last);
        } catch (IOException | GeneralSecurityException | RuntimeException | LinkageError e) {
            outcome = reason(e);
        } catch (OutOfMemoryError e) {
            // The heap is the application's, and so is the news. The next push may find room.
            return;
        }
        if ((last || !stopped) && !outcome.equals(problem)) {
            problem = outcome;
            Messages.STDERR.accept(
                    outcome.isEmpty()
                            ? "otlp: " + url + " takes the metrics again."
                            : "otlp: " + url + " did not take the metrics: " + outcome + ".");
        }
    }

    /** Returns what went wrong, or nothing. */
    private String deliver(Push push, long seconds, boolean last) {
        Push earlier = current;
        if (!last && earlier != null && earlier.thread.isAlive()) {
            // A name lookup cannot be ended, and threads must not pile up behind it.
            return problem;
        }
        current = push;
        try {
            if (stopped && !last) {
                return problem;
            }
            push.thread.start();
            slow = !AgentThreads.await(push.thread, Math.min(seconds, lastSeconds()));
            if (slow && !AgentThreads.await(push.thread, seconds - lastSeconds())) {
                return "no answer came in " + seconds + " s";
            }
            slow &= stopped;
            return push.outcome;
        } finally {
            push.post.close();
        }
    }

    private static String reason(Throwable thrown) {
        if (thrown instanceof UnknownHostException) {
            return "its name is not known";
        }
        return thrown instanceof IOException && thrown.getMessage() != null ? thrown.getMessage() : thrown.toString();
    }

    /** Sockets have no time limit for a write or a name lookup, so those get a thread that need not be waited for. */
    private final class Push implements Runnable {
        final OtlpPost post = new OtlpPost(url.host, url.port, tls);
        final Thread thread = new AgentThreads("otlp-push").newThread(this);
        private final byte[] request;
        volatile String outcome = "there was no memory";

        Push(byte[] request) {
            this.request = request;
        }

        @Override
        public void run() {
            try {
                int status = post.send(request);
                outcome = status / 100 == 2 ? "" : "status " + status + advice(status);
            } catch (IOException | RuntimeException | LinkageError e) {
                outcome = reason(e);
            } catch (OutOfMemoryError e) {
                // The outcome says so.
            }
        }

        private String advice(int status) {
            if (status == 401 || status == 403) {
                return ". Check OTEL_EXPORTER_OTLP_HEADERS";
            }
            return status == 404 || status == 405
                    ? ". Give the URL's whole path, which most often ends in /v1/metrics"
                    : "";
        }
    }
}
