package dev.systally.collector.finding;

import dev.systally.collector.model.Site;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The fix in a library's own terms, for calls that were made inside it. The first that fits is given. */
final class KnownFixes {
    private static final String IMAGE_FILES =
            "Give ImageIO a `BufferedInputStream` or `BufferedOutputStream` in place of"
                    + " the `File`, after `ImageIO.setUseCache(false)` at start-up. The encoded image is then held in memory.";
    private static final String JDBC =
            "Take connections from a pool, such as HikariCP, in place of `DriverManager` or a"
                    + " driver's own `DataSource`.";
    private static final String HTTP_CLIENT =
            "Build one `HttpClient` at start-up and share it. Each has its own" + " connections and threads.";

    /** Up to three words of a package that is not the JDK's. */
    private static final Pattern LIBRARY =
            Pattern.compile("(?!(?:java|javax|jdk|sun|com\\.sun)\\.)[a-z]\\w*(?:\\.[a-z]\\w*(?=\\.)){0,2}");

    private static final List<Known> ALL = List.of(
            new Known(
                    "temp-file-per-request",
                    "javax.imageio.",
                    "Call `ImageIO.setUseCache(false)` at start-up. ImageIO then keeps the encoded image in memory."),
            new Known(
                    "temp-file-per-request",
                    "org.apache.tomcat.util.http.fileupload.",
                    "Let small uploads stay in memory: set the servlet's `file-size-threshold`, which in Spring Boot is"
                            + " `spring.servlet.multipart.file-size-threshold=1MB`."),
            new Known("small-reads", "javax.imageio.", IMAGE_FILES),
            new Known("small-file-writes", "javax.imageio.", IMAGE_FILES),
            new Known("small-random-access", "javax.imageio.", IMAGE_FILES),
            new Known(
                    "small-random-access",
                    "org.mapdb.",
                    "Add `fileMmapEnableIfSupported()` to MapDB's `DBMaker`. By default it moves each number a byte at a"
                            + " time. With a mapped file, a full disk or an I/O error can end the JVM."),
            new Known(
                    "small-file-writes",
                    "org.tinylog.",
                    "Set `writer.buffered = true` in tinylog's configuration. The last lines then stay unseen while the"
                            + " service is idle, and are lost if it is killed."),
            new Known(
                    "small-random-access",
                    "java.util.zip.ZipFile",
                    "`ZipFile` seeks and reads twice or more for each entry. To go through most entries, use a"
                            + " `ZipInputStream` on a `BufferedInputStream`."),
            new Known(
                    "small-file-writes",
                    "java.util.zip.",
                    "Put a `BufferedOutputStream` between the zip or gzip stream and the file. By itself it writes"
                            + " 512 bytes at a time, or fewer."),
            new Known(
                    "small-reads",
                    "java.util.zip.InflaterInputStream",
                    "Put a `BufferedInputStream` between the file and the zip or gzip stream. By itself it reads 512"
                            + " bytes at a time, or fewer."),
            new Known("connection-per-request", "java.sql.DriverManager", JDBC),
            new Known("connection-per-request", "org.postgresql.", JDBC),
            new Known(
                    "connection-per-request",
                    "redis.clients.jedis.",
                    "Share one `JedisPooled`, or borrow from a `JedisPool`, in place of a new `Jedis` for each use."),
            new Known(
                    "connection-per-request",
                    "sun.net.www.",
                    "`HttpURLConnection` keeps a connection only if you read the body to its end, close the stream and do"
                            + " not call `disconnect()`. With over 5 at once to one server, raise `-Dhttp.maxConnections`."),
            new Known("connection-per-request", "jdk.internal.net.http.", HTTP_CLIENT),
            new Known("thread-per-request", "jdk.internal.net.http.HttpClientImpl.start", HTTP_CLIENT),
            new Known(
                    "thread-per-request",
                    "CompletableFuture$ThreadPerTaskExecutor",
                    "With one or two processors, `CompletableFuture` starts a thread for each task that names no executor,"
                            + " as the JDK's `HttpClient` does too. Name one, or set"
                            + " `-Djava.util.concurrent.ForkJoinPool.common.parallelism=2` or more."),
            new Known(
                    "thread-per-request",
                    "org.springframework.core.task.SimpleAsyncTaskExecutor",
                    "Spring's `SimpleAsyncTaskExecutor` starts a thread for each task. Give it a `ThreadPoolTaskExecutor`"
                            + " to use in its place."),
            new Known(
                    "repeated-jar-reads",
                    "javax.xml.",
                    "Make the XML factory once and keep it, one for each thread if you change its settings."
                            + " `newInstance` searches the jars each time."),
            new Known(
                    "yield-spinning",
                    "com.lmax.disruptor.",
                    "Give the Disruptor a `BlockingWaitStrategy`, unless it has cores to itself. Waking up then takes"
                            + " some microseconds longer."));

    private KnownFixes() {}

    /** The fix for the library that the busiest of these calls went through, or else the general one. */
    static String or(String general, String finding, Calls culprits) {
        return of(finding, culprits)
                .orElseGet(() -> general
                        + culprits.busiestSite()
                                .flatMap(KnownFixes::library)
                                .map(KnownFixes::madeIn)
                                .orElse(""));
    }

    static Optional<String> of(String finding, Calls culprits) {
        return culprits.busiestSite()
                .flatMap(site -> ALL.stream()
                        .filter(known -> known.finding.equals(finding)
                                && Calls.passesThrough(site, frame -> frame.contains(known.frame)))
                        .map(known -> known.fix)
                        .findFirst());
    }

    /** The package that called the JDK, unless that was the application's own line. */
    private static Optional<String> library(Site site) {
        return site.stack().stream()
                .takeWhile(frame -> !site.application() || !frame.equals(site.frame()))
                .map(LIBRARY::matcher)
                .filter(Matcher::lookingAt)
                .map(Matcher::group)
                .findFirst();
    }

    private static String madeIn(String library) {
        return " The calls are made inside `" + library + "`, so this may take a setting or a change there.";
    }

    private static final class Known {
        final String finding;
        final String frame;
        final String fix;

        Known(String finding, String frame, String fix) {
            this.finding = finding;
            this.frame = frame;
            this.fix = fix;
        }
    }
}
