package dev.systally.collector.finding;

import static dev.systally.collector.Scene.lasting;
import static dev.systally.collector.finding.Raised.none;
import static dev.systally.collector.finding.Raised.only;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.Scene;
import dev.systally.collector.model.RouteId;
import org.junit.jupiter.api.Test;

/** The findings of {@code count=all}, and that its calls raise no other. */
class LibcFindingsTest {
    private static final String PARK = "jdk.internal.misc.Unsafe.park(Native Method)";

    @Test
    void theSampleTellsALockFromAHandOff() {
        Finding monitor = only("lock-contention", futexes(40).through(Scene.LINE));
        assertThat(monitor.evidence()).isEqualTo("40 futex calls per request, from threads waiting for a lock.");
        assertThat(monitor.site()).isEqualTo(Scene.LINE);
        assertThat(monitor.savedSyscalls()).isEqualTo(28_000);

        assertThat(only("lock-contention", futexes(40).through(PARK)).fix()).startsWith("Hand work");
        assertThat(only("lock-contention", futexes(40).from()).fix()).contains("Hold the lock", "Hand work");
    }

    @Test
    void theHandOffsThatWorkNeedsAreNoFault() {
        none(futexes(12));
        none(futexes(40).io("write", "tcp:out:10.0.0.7:6379", 4, 9000));
        none(lasting(30).route("/cart", 20).served().inLibc("futex", "", 60));
    }

    @Test
    void outsideRequestsOnlyTheApplicationsOwnLineIsBlamed() {
        only("lock-contention", lasting(30).inLibc("futex", "", 300_000).through(Scene.LINE));
        none(lasting(30).inLibc("futex", "", 300_000).from());
        none(lasting(30).outside(RouteId.JVM).inLibc("futex", "", 300_000).through(Scene.LINE));
    }

    @Test
    void smallNativeIoTakesInTheLockingAroundIt() {
        Finding finding = only(
                "small-native-io",
                requests().inLibc("pwrite", SmallNativeIo.SMALL, 25).inLibc("fcntl", "(native)", 75));

        assertThat(finding.evidence()).startsWith("100 calls per request").endsWith("75% fcntl, 25% pwrite.");
        assertThat(finding.savedSyscalls()).isEqualTo(90_000);
    }

    @Test
    void largeOrRareNativeIoIsNoFault() {
        none(requests().inLibc("pwrite", "(native)", 100).inLibc("fcntl", "(native)", 20));
        none(requests().inLibc("pwrite", SmallNativeIo.SMALL, 3).inLibc("fcntl", "(native)", 4));
    }

    @Test
    void noRuleAboutJavasCallsJudgesThem() {
        none(requests()
                .inLibc("sched_yield", "", 5000)
                .inLibc("fsync", "(native)", 50)
                .inLibc("access", "(native)", 500));
    }

    private static Scene requests() {
        return lasting(30).route("/cart", 1000).served();
    }

    private static Scene futexes(long each) {
        return requests().inLibc("futex", "", each);
    }
}
