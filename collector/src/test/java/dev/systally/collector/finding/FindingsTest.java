package dev.systally.collector.finding;

import static dev.systally.collector.Scene.lasting;
import static dev.systally.collector.Scene.site;
import static dev.systally.collector.finding.Raised.none;
import static dev.systally.collector.finding.Raised.only;
import static dev.systally.collector.finding.Raised.requests;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.Scene;
import dev.systally.collector.model.BatchTarget;
import dev.systally.collector.model.RouteId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each finding on the waste that it names, and on the nearest thing to it that is no fault. */
class FindingsTest {
    private static final String PEER = "tcp:out:10.0.0.7:5432";

    @ParameterizedTest
    @CsvSource({
        "logback, /app.log, <immediateFlush>false</immediateFlush>",
        "logback, stdout, System.setOut(",
        "log4j2, /app.log, immediateFlush=\"false\"",
        "log4j2, stdout, FileDescriptor.out))) { public void flush() {} })",
        "jul, /app.log, flush()",
        "jul, stderr, StreamHandler"
    })
    void unbufferedLoggingNamesTheFrameworksOwnSettingAndItsRisk(String framework, String target, String setting) {
        Finding finding = only("unbuffered-logging", requests().log(framework, "MAIN", target, 20, 128));
        assertThat(finding.fix()).contains(setting, "MAIN", "lost");
        // 2,000 lines of 128 bytes fill 32 buffers.
        assertThat(finding.savedSyscalls()).isEqualTo(2000 - 32);
        assertThat(finding.batchOption()).isEqualTo("batch=logs");
    }

    @Test
    void aBufferedOrQuietLoggerIsNoFault() {
        none(requests().log("logback", "FILE", "/app.log", 5, 8192));
        none(requests().log("logback", "FILE", "/app.log", 1, 100));
        none(lasting(30).log("logback", "FILE", "/app.log", 30, 100));
        none(lasting(864_000).log("logback", "FILE", "/app.log", 864_000, 100));
    }

    @Test
    void unbufferedConsole() {
        assertThat(only("unbuffered-console", requests().io("write", "stderr", 40, 30))
                        .fix())
                .contains("System.setErr(");
        none(lasting(0.2).io("write", "stdout", 100, 30));
    }

    @Test
    void smallFileWritesNeedOneWriteForEachFile() {
        Finding finding = only(
                "small-file-writes", requests().calls("open", "/e-*.csv", 1).io("write", "/e-*.csv", 200, 21));
        assertThat(finding.savedSyscalls()).isEqualTo(100 * 199);
        assertThat(finding.savedNanos()).isEqualTo(100 * 199 * 1000);
        assertThat(finding.evidence()).isEqualTo("200 writes per request to /e-*.csv, of 21 B on average.");
        assertThat(finding.site()).isEqualTo(Scene.LINE);

        none(requests().calls("open", "/e-*.csv", 20).io("write", "/e-*.csv", 20, 21));
        none(requests().io("pwrite", "/index.db", 200, 21));
    }

    @ParameterizedTest
    @CsvSource({"0", "0.05", "3600"})
    void aBurstShowsInARunOfAnyLength(double seconds) {
        only("small-file-writes", lasting(seconds).io("write", "/out.txt", 100_000, 11));
    }

    @Test
    void smallReads() {
        assertThat(only("small-reads", requests().calls("seek", "/c.csv", 1).io("read", "/c.csv", 1000, 1))
                        .savedSyscalls())
                .isEqualTo(100 * 999);
        only("small-reads", requests().io("write", PEER, 1, 20).io("read", PEER, 300, 1));

        none(lasting(10).io("read", PEER, 100_000, 60));
        // A reader that follows a growing file meets its end after every line.
        none(requests().io("read", "/app.log", 50, 80).io("readv", "/app.log", 50, 0));
        none(requests().io("pread", "/index.db", 1000, 16));
    }

    @Test
    void smallSocketWrites() {
        Scene feed =
                lasting(10).route("/feed", 100).io("read", "tcp:in:80", 1, 90).io("write", "tcp:in:80", 100, 25);
        assertThat(only("small-socket-writes", feed).savedSyscalls()).isEqualTo(100 * 99);

        // A chunked reply, however busy its route.
        none(lasting(10).route("/", 500_000).io("read", "tcp:in:80", 1, 90).io("write", "tcp:in:80", 2, 100));
        none(feed.with(flow -> flow.pace(100, 3)));
        none(lasting(30).io("write", "tcp:in:80", 300, 25));
        none(lasting(10).io("read", "tcp:in:80", 50_000, 20).io("write", "tcp:in:80", 50_000, 25));
    }

    @Test
    void aStatStormIsOfRepeatsAndNamesTheBusiestLine() {
        Scene scene = requests()
                .again("readlink", "", 5)
                .from(site("a.Rare.look(Rare.java:1)", "/srv/a", 50))
                .again("stat", "", 7)
                .from(site("a.Busy.look(Busy.java:2)", "/srv/p-17.svg", 1));
        Finding finding = only("stat-storm", scene);
        assertThat(finding.site()).isEqualTo("a.Busy.look(Busy.java:2)");
        assertThat(finding.evidence())
                .isEqualTo("12 repeated path lookups per request (58% stat, 42% readlink), such as /srv/p-17.svg.");

        none(requests().again("stat", "", 3));
        none(requests().calls("stat", "", 500));
        none(requests().calls("stat", "pipe", 20).with(flow -> flow.queries(2000)));
    }

    @Test
    void reopenPerRequestGoesByTheNumberOfFilesAndNotByStars() {
        only(
                "reopen-per-request",
                requests()
                        .again("open", "/etc/*.json", 1)
                        .with(flow -> flow.files(1))
                        .io("read", "/etc/*.json", 2, 20)
                        .calls("close", "/etc/*.json", 1));
        String profiles = "/users/*/profile.json";
        none(requests()
                .again("open", profiles, 1)
                .with(flow -> flow.files(2))
                .io("read", profiles, 2, 20)
                .calls("close", profiles, 1));
    }

    @Test
    void reopenPerRequestCountsTheCheckBeforeTheOpen() {
        String file = "/srv/app-*/settings.properties";
        Scene scene = requests()
                .calls("stat", "", 1)
                .from(site(Scene.LINE, "/srv/app-1.22/settings.properties", 3))
                .again("open", file, 1)
                .io("read", file, 2, 20)
                .calls("close", file, 1);
        assertThat(only("reopen-per-request", scene).savedSyscalls()).isEqualTo(500);
        Scene append = requests().again("open", "/a.txt", 1).calls("stat", "/a.txt", 1);
        assertThat(only(
                                "reopen-per-request",
                                append.io("write", "/a.txt", 1, 50).calls("close", "/a.txt", 1))
                        .fix())
                .contains("keep the stream");

        none(requests().calls("open", "/a.txt", 3).io("write", "/a.txt", 3, 50).calls("close", "/a.txt", 3));
        none(scene.route("POST", "/settings", 100).io("write", file, 1, 40));
        String pages = "/srv/page-*.html";
        none(requests().again("open", pages, 1).io("read", pages, 2, 20).calls("close", pages, 1));
    }

    @Test
    void fsyncPerRecord() {
        Finding finding = only(
                "fsync-per-record", requests().io("write", "/ledger", 10, 20).calls("fsync", "/ledger", 10));
        assertThat(finding.savedSyscalls()).isEqualTo(100 * 18);

        none(requests().io("write", "/ledger", 1, 20).calls("fsync", "/ledger", 1));
        none(requests().io("write", "/ledger", 10, 65_536).calls("fsync", "/ledger", 10));
    }

    @Test
    void busyPolling() {
        Scene spin = lasting(10).calls("epoll_wait", "", 1_000_000).with(flow -> flow.empty(999_000));
        assertThat(only("busy-polling", spin).savedSyscalls()).isEqualTo(999_000);

        Scene available = requests().calls("ioctl", PEER, 300).io("read", PEER, 1, 50);
        assertThat(only("busy-polling", available).savedSyscalls()).isEqualTo(100 * 299);

        none(requests().calls("ioctl", PEER, 300).io("read", PEER, 300, 8192));
        none(lasting(30).calls("epoll_wait", "", 60).with(flow -> flow.empty(60)));
        none(lasting(10)
                .calls("epoll_wait", "", 100_000)
                .with(flow -> flow.empty(60_000))
                .route("/", 50_000)
                .served());
    }

    @Test
    void copyThroughUserSpace() {
        Scene download =
                lasting(10).route("/manual", 100).calls("open", "/m.pdf", 1).io("read", "/m.pdf", 128, 8192);
        assertThat(only("copy-through-user-space", download.io("write", "tcp:in:80", 128, 8192))
                        .savedSyscalls())
                .isEqualTo(100 * 255);

        none(requests().calls("open", "/m.pdf", 1).io("read", "/m.pdf", 128, 8192));
        none(requests().io("write", "/scratch", 128, 8192).io("read", "/scratch", 128, 8192));
        none(requests().io("write", "/part-*", 128, 8192).io("read", "/part-*", 128, 8192));
        none(requests()
                .io("write", "/part.tmp", 128, 8192)
                .from(site("a.Store.save(Store.java:1)", null, 1))
                .io("read", "/part.dat", 128, 8192));
    }

    @Test
    void neitherTheAgentNorClassLoadingIsEverAtFault() {
        none(lasting(1)
                .outside(RouteId.AGENT)
                .io("write", "/m.prom", 100_000, 10)
                .calls("stat", "", 100_000));
        none(lasting(1).io("read", "*.jar", 100_000, 30).calls("stat", "*.class", 100_000));
        none(requests());
    }

    @Test
    void theCostliestComesFirstAndThereIsACap() {
        Scene scene = lasting(10);
        for (int i = 1; i <= Findings.MAX + 10; i++) {
            long nanos = i * 1_000_000L;
            scene.route("/" + i, 10).io("write", "/out", 200, 10).with(flow -> flow.nanos(nanos));
        }
        List<Finding> found = Findings.in(scene.snapshot());
        assertThat(found).hasSize(Findings.MAX);
        assertThat(found.get(0).route()).isEqualTo("/60");
        assertThat(found.get(Findings.MAX - 1).route()).isEqualTo("/11");
    }

    @Test
    void theBatchOptionKeepsTheModesInUse() {
        Scene scene = requests().io("write", "/out", 200, 21).batching("sockets+logs");
        assertThat(only("small-file-writes", scene).batchOption()).isEqualTo("batch=logs+files+sockets");
    }

    @Test
    void theAgentsFlushesAreNotTheApplicationsSmallWrites() {
        BatchTarget held = new BatchTarget("files", "/out", 90_000, 900_000, Map.of("barrier", 1000L), 0, null);
        none(requests().io("write", "/out", 10, 900).batching("files", held));
    }

    @Test
    void theWritesThatStartABatchedRunAreNoFault() {
        none(batchedFeed(4, 2000));
    }

    @Test
    void smallSocketWritesThatBatchingMostlyMissesAreStillFound() {
        only("small-socket-writes", batchedFeed(10, 8));
        // Another route's writes to the same port, which no flush accounts for.
        Scene shared = batchedFeed(2, 2000).route("/events", 100).io("write", "tcp:in:80", 50, 25);
        assertThat(only("small-socket-writes", shared).route()).isEqualTo("/events");
    }

    /** Each of 100 responses is some small writes that go straight out, then one flush of those that were held. */
    private static Scene batchedFeed(long direct, long held) {
        BatchTarget batch =
                new BatchTarget("sockets", "tcp:in:80", 100 * held, 2500 * held, Map.of("request", 100L), 0, null);
        return lasting(10)
                .route("/feed", 100)
                .io("write", "tcp:in:80", direct, 25)
                .io("writev", "tcp:in:80", 1, 25 * held)
                .batching("sockets", batch);
    }
}
