package dev.systally.collector.finding;

import static dev.systally.collector.Scene.lasting;
import static dev.systally.collector.finding.Raised.none;
import static dev.systally.collector.finding.Raised.only;
import static dev.systally.collector.finding.Raised.requests;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.Scene;
import dev.systally.collector.model.Buckets;
import dev.systally.collector.model.RouteStats;
import dev.systally.collector.model.Snapshot;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Findings beside the nearest thing that is no fault, where the difference lies in the evidence and not in the counts. */
class LookalikesTest {
    private static final String PEER = "tcp:out:10.0.0.7:5432";
    private static final String FILE = "/data/page-*.tmp";

    @Test
    void aPoolThatFillsIsNoThreadOrConnectionPerRequest() {
        only("thread-per-request", requests().again("clone", "thread", 1));
        none(requests().calls("clone", "thread", 1));

        only("connection-per-request", connecting().io("write", PEER, 1, 30).calls("close", PEER, 1));
        none(connecting().io("write", PEER, 1, 30));
    }

    @Test
    void aRefusedConnectionCouldNotBeKept() {
        none(connecting().calls("close", PEER, 1));
    }

    @Test
    void aChildsPipesBelongToItsFinding() {
        Scene scene = requests().calls("clone", "process", 5).asking("stat", "pipe", 10);
        assertThat(only("process-per-request", scene.calls("close", "pipe", 15)).savedSyscalls())
                .isEqualTo(100 * 25);
    }

    @Test
    void aTemporaryFileMustBeSmallAndReadBack() {
        assertThat(only("temp-file-per-request", temporary(20).io("read", FILE, 100, 20))
                        .savedSyscalls())
                .isEqualTo(100 * 202);
        none(temporary(8192));
        none(temporary(65_536).io("read", FILE, 100, 65_536));
    }

    @Test
    void datagramsThatAreAnsweredOrPacedCannotBeJoined() {
        only("small-datagrams", requests().io("send", "udp", 40, 20));
        none(lasting(10).io("recv", "udp", 500, 20).io("send", "udp", 500, 20));
        none(requests().io("send", "udp", 40, 1200));
        none(lasting(10).io("send", "udp", 5000, 160).with(flow -> flow.pace(80, 0)));
    }

    @Test
    void theJdksOwnQuestionsAreNoRepeatedQueries() {
        only("repeated-file-queries", requests().asking("stat", FILE, 50));
        none(requests().asking("stat", FILE, 50).asking("seek", FILE, 50).io("read", FILE, 50, 8192));
        none(requests().asking("stat", FILE, 50).calls("mmap", FILE, 50));
    }

    @Test
    void theSavingOnSeeksDependsOnHowFarTheyGo() {
        assertThat(only(
                                "small-random-access",
                                requests().calls("seek", FILE, 50).io("read", FILE, 50, 16))
                        .savedSyscalls())
                .isEqualTo(100 * 50);
        assertThat(only(
                                "small-random-access",
                                requests().again("seek", FILE, 50).io("read", FILE, 50, 16))
                        .savedSyscalls())
                .isEqualTo(100 * 99);
        none(requests().calls("seek", FILE, 50).io("read", FILE, 50, 4096));
    }

    @Test
    void kernelFilesMakeOneFindingAndOnlyIfReadAgain() {
        Scene scene = requests();
        for (String file : List.of("/proc/stat", "/sys/fs/cgroup/cpu.stat")) {
            scene.again("open", file, 1).io("read", file, 2, 100).calls("close", file, 1);
        }
        assertThat(only("repeated-kernel-reads", scene).savedSyscalls()).isEqualTo(100 * 8);
        none(requests().calls("open", "/proc/*/stat", 30).io("read", "/proc/*/stat", 60, 100));
    }

    @Test
    void theLookupsOfAJarBelongToItsFinding() {
        Scene scene = requests()
                .calls("seek", ClassLoading.RECURRING, 20)
                .io("read", ClassLoading.RECURRING, 20, 30)
                .again("stat", "", 10)
                .from(Scene.site(Scene.LINE, "/app/parser.jar", 1));
        assertThat(only("repeated-jar-reads", scene).savedSyscalls()).isEqualTo(100 * 50);
    }

    @Test
    void aFewYieldsBeforeParkingAreNoSpin() {
        only("yield-spinning", requests().calls("sched_yield", "", 300));
        none(lasting(10).route("/", 500_000).calls("sched_yield", "", 5));
    }

    @Test
    void aCommitLogIsWrittenAndSyncedForEachMessage() {
        only("small-file-writes", lasting(10).io("write", "/log", 5000, 80));
        only("fsync-per-record", lasting(10).io("write", "/log", 5000, 80).calls("fsync", "/log", 5000));
        none(broker().io("write", "/log", 5000, 80));
        none(broker().io("write", "/log", 5000, 80).calls("fsync", "/log", 5000));
        none(requests().io("write", "/log", 50, 80).through("org.h2.store.FileStore.write(FileStore.java:1)"));
    }

    @Test
    void synchronousWritesAreSyncsAndGetNoBuffer() {
        Finding finding =
                only("fsync-per-record", requests().io("write", "/log", 9, 80).with(flow -> flow.synchronous(true)));
        assertThat(finding.evidence()).startsWith("9 synchronous writes per request");
        assertThat(finding.savedSyscalls()).isEqualTo(8 * finding.requests());
        none(broker().io("write", "/log", 5000, 80).with(flow -> flow.synchronous(true)));
    }

    @Test
    void smallReadsAndSmallWritesOnOneSocketDoNotHideEachOther() {
        Scene fields = lasting(10).io("read", "tcp:in:90", 30_000, 4).io("write", "tcp:in:90", 30_000, 4);
        assertThat(Findings.in(fields.with(flow -> flow.pace(200, 190)).snapshot()))
                .allSatisfy(finding -> assertThat(finding.savedSyscalls()).isBetween(27_000L, 28_500L))
                .extracting(Finding::name)
                .containsExactlyInAnyOrder("small-reads", "small-socket-writes");
        none(fields.with(flow -> flow.pace(200, 0)));
    }

    @Test
    void aFileServerCanSpareOnlyItsSeeks() {
        Scene scene = broker().calls("seek", "/upload", 5000).with(flow -> flow.repeats(5000));
        Finding finding = only("small-random-access", scene.io("write", "/upload", 5000, 10));
        assertThat(finding.savedSyscalls()).isEqualTo(5000);
        assertThat(finding.fix()).contains("need no seek");
    }

    @Test
    void mapDbHasASettingForItsSmallCalls() {
        Scene scene = seekingIn("org.mapdb.volume.RandomAccessFileVol.getLong(RandomAccessFileVol.java:1)");
        assertThat(only("small-random-access", scene).fix()).contains("fileMmapEnable");
        none(seekingIn("org.h2.store.FileStore.read(FileStore.java:1)"));
        // With that setting, this is how it makes room.
        none(requests().io("write", "/map", 900, 1000).through("org.mapdb.volume.MappedFileVol.clear(V.java:1)"));
    }

    private static Scene seekingIn(String frame) {
        return requests()
                .calls("seek", "/map", 200)
                .through(frame)
                .io("read", "/map", 900, 1)
                .through(frame);
    }

    @Test
    void connectionsToManyPeersCannotBeShared() {
        only("connection-per-request", connectingTo("tcp:out:10.0.0.7:443"));
        none(connectingTo("tcp:out:*:443"));
    }

    private static Scene connectingTo(String peer) {
        return requests().calls("connect", peer, 1).io("write", peer, 1, 80).calls("close", peer, 1);
    }

    @Test
    void aDatabasesSyncsAreItsUsersCommits() {
        Scene scene = requests().io("write", "/log", 9, 80).calls("fsync", "/log", 9);
        assertThat(only("fsync-per-record", scene.through("org.hsqldb.Log.sync(Log.java:1)"))
                        .fix())
                .contains("one transaction");
    }

    @Test
    void aFixSaysWhenTheCallsAreALibrarys() {
        Scene scene = requests().io("write", "/out", 200, 21);
        assertThat(only("small-file-writes", scene).fix()).doesNotContain("inside");
        scene.through("org.eclipse.jgit.internal.PackOutputStream.write(PackOutputStream.java:1)");
        assertThat(only("small-file-writes", scene).fix()).contains("inside `org.eclipse.jgit`");
    }

    @Test
    void whatOnlyTheFirstRequestDoesIsNotDonePerRequest() {
        Snapshot reads = lasting(10)
                .route("/", 20)
                .served()
                .io("read", "/font.ttf", 100, 4)
                .snapshot();
        Buckets first = Buckets.REQUEST_SYSCALLS.observe(2, 19).observe(2002, 1);
        assertThat(withRequests(reads, Buckets.REQUEST_SYSCALLS.observe(102, 20), 2040))
                .hasSize(1);
        assertThat(withRequests(reads, first, 2040)).isEmpty();
        // The reads come after each request's end.
        assertThat(withRequests(reads, Buckets.REQUEST_SYSCALLS.observe(2, 20), 40))
                .hasSize(1);
    }

    @Test
    void norIsWhatItAloneDidOnOneTarget() {
        only("small-reads", fontOfWhichTheFirstRequestRead(100));
        none(fontOfWhichTheFirstRequestRead(1900));
    }

    private static Scene fontOfWhichTheFirstRequestRead(long calls) {
        return lasting(10)
                .route("/", 20)
                .served()
                .io("read", "/font.ttf", 100, 4)
                .with(flow -> flow.byFirstRequest(calls));
    }

    @Test
    void aCommitMaySyncSeveralFiles() {
        none(requests().calls("open", FILE, 9).io("write", FILE, 9, 200).calls("fsync", FILE, 9));
    }

    private static List<Finding> withRequests(Snapshot scene, Buckets requests, long syscalls) {
        RouteStats route = new RouteStats(scene.routes().get(0).route(), requests.total(), syscalls, requests, false);
        return Findings.in(Snapshot.builder()
                .endMillis(10_000)
                .flows(scene.flows())
                .routes(List.of(route))
                .build());
    }

    private static Scene connecting() {
        return requests().calls("connect", PEER, 1);
    }

    private static Scene temporary(int size) {
        return requests().calls("open", FILE, 1).io("write", FILE, 100, size).calls("unlink", FILE, 1);
    }

    private static Scene broker() {
        return lasting(10).io("read", "tcp:in:9092", 5000, 90).io("write", "tcp:in:9092", 5000, 40);
    }
}
