package dev.systally.collector.finding;

import static dev.systally.collector.Scene.lasting;
import static dev.systally.collector.finding.Raised.only;
import static dev.systally.collector.finding.Raised.requests;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.Scene;
import dev.systally.collector.model.BatchTarget;
import dev.systally.collector.model.RouteId;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;

class BatchOfferTest {
    @Test
    void noneForAFileThatAnyRouteHasSyncedMappedOrLocked() {
        assertThat(optionFor("small-file-writes", rows())).isEqualTo("batch=files");
        Scene synced = rows().outside(RouteId.BACKGROUND).calls("fsync", "/out", 1);
        assertThat(optionFor("small-file-writes", synced.with(flow -> flow.unbatchable(true))))
                .isEmpty();
    }

    @Test
    void nativeCodeKeepsFilesOutButNotLogs() {
        assertThat(optionFor("small-file-writes", rows().withNativeCode())).isEmpty();
        assertThat(optionFor("small-reads", requests().io("read", "/in", 900, 1).withNativeCode()))
                .isEmpty();
        assertThat(optionFor("small-socket-writes", replies(30).withNativeCode()))
                .isEmpty();
        assertThat(optionFor(
                        "unbuffered-console",
                        requests().io("write", "stdout", 40, 30).withNativeCode()))
                .isEmpty();
        assertThat(optionFor(
                        "unbuffered-logging",
                        requests().log("logback", "MAIN", "stdout", 40, 30).withNativeCode()))
                .isEqualTo("batch=logs");
    }

    @Test
    void noneForALineThatEachReplyWouldFlush() {
        Scene busy = lasting(10).route("/", 50_000).served().io("write", "/audit", 1, 80);
        assertThat(optionFor("small-file-writes", busy)).isEmpty();
    }

    @Test
    void noneForMessagesTooShortForTheCureToHold() {
        assertThat(optionFor("small-socket-writes", replies(6))).isEmpty();
        assertThat(optionFor("small-socket-writes", replies(30))).isEqualTo("batch=sockets");
    }

    @Test
    void noneForAStreamOfEventsThatAreEachAFewWrites() {
        Finding finding = only("small-socket-writes", replies(600).with(flow -> flow.pace(3000, 2500)));
        assertThat(finding.savedSyscalls()).isBetween(50_000L, 51_000L);
        assertThat(finding.batchOption()).isEmpty();
    }

    @Test
    void readingAheadInAFileNeitherHidesNorExplainsItsSmallWrites() {
        BatchTarget ahead = new BatchTarget("reads", "/out", 900_000, 0, Map.of("full", 90_000L), 0, "it is far");
        Finding finding = only("small-file-writes", rows().batching("reads", ahead));
        assertThat(finding.batchOption()).isEqualTo("batch=files+reads");
        assertThat(only("small-file-writes", rows().batching("all", ahead)).whyNotBatched())
                .isEmpty();
    }

    @Test
    @EnabledOnOs(architectures = "amd64")
    void datagramsAreHeldInLongRunsThatTheKernelAccepts() {
        assertThat(optionFor("small-datagrams", counters(40))).isEqualTo("batch=datagrams");
        assertThat(optionFor("small-datagrams", counters(40).batching("all"))).isEqualTo("batch=all+datagrams");
        assertThat(optionFor("small-datagrams", counters(6))).isEmpty();
        assertThat(optionFor("small-datagrams", counters(40).with(flow -> flow.failed(2000))))
                .isEmpty();
        assertThat(optionFor("small-datagrams", counters(40).through("io.netty.channel.epoll.Native.sendmmsg")))
                .isEmpty();
    }

    @Test
    void readsCureAPositionButNeverASize() {
        assertThat(optionFor("repeated-file-queries", requests().asking("seek", "/in", 50)))
                .isEqualTo("batch=reads");
        assertThat(optionFor("repeated-file-queries", requests().asking("stat", "/in", 50)))
                .isEmpty();
    }

    @Test
    void noneWhereOneModeWouldLeaveMuchOfTheSeeking() {
        Scene reading = requests().again("seek", "/in", 50).io("read", "/in", 50, 16);
        assertThat(optionFor("small-random-access", reading)).isEqualTo("batch=reads");
        assertThat(optionFor("small-random-access", reading.io("write", "/in", 40, 16)))
                .isEmpty();
    }

    @Test
    void aModeThatIsOnSaysWhyItDoesNotHelp() {
        BatchTarget refused = new BatchTarget("files", "/out", 0, 0, Map.of(), 0, "it is on NFS");
        Finding finding = only("small-file-writes", rows().batching("all", refused));
        assertThat(finding.batchOption()).isEmpty();
        assertThat(finding.whyNotBatched()).isEqualTo("it is on NFS");
    }

    private static Scene rows() {
        return requests().io("write", "/out", 200, 21);
    }

    private static Scene replies(int writes) {
        return lasting(10).route("/feed", 100).io("read", "tcp:in:80", 1, 90).io("write", "tcp:in:80", writes, 25);
    }

    private static Scene counters(int datagrams) {
        return lasting(10).route("/order", 100).io("send", "udp", datagrams, 20);
    }

    private static String optionFor(String finding, Scene scene) {
        return only(finding, scene).batchOption();
    }
}
