package dev.systally.collector.finding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.Scene;
import dev.systally.collector.model.Snapshot;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecentTrafficTest {
    private final RecentTraffic recent = new RecentTraffic();

    @Test
    void aFindingClearsWhenItsCauseStopsAndReturnsWithIt() {
        assertThat(findings(after(2, 100))).hasSize(1);
        for (int second = 10; second <= 30; second += 10) {
            assertThat(findings(after(second, 100))).hasSize(1);
        }
        assertThat(findings(after(40, 100))).isEmpty();
        assertThat(Findings.in(after(40, 100))).hasSize(1);

        assertThat(findings(after(41, 110))).singleElement().satisfies(finding -> {
            assertThat(finding.requests()).isEqualTo(10);
            assertThat(finding.site()).isEqualTo(Scene.LINE);
            assertThat(finding.stack()).isNotEmpty();
        });
    }

    @Test
    void frequentScrapesKeepFewSnapshotsAndTheSameWindow() {
        for (int second = 1; second < 500; second++) {
            Snapshot window = recent.window(after(second, second), 30_000);
            assertThat(window.seconds()).isBetween((double) Math.min(second, 30), 40.0);
            assertThat(recent.marks()).hasSizeLessThanOrEqualTo(5);
        }
    }

    @Test
    void aClockThatIsSetBackDoesNotFreezeTheFindings() {
        findings(after(5000, 100));
        for (int second = 100; second < 140; second += 10) {
            findings(after(second, 100));
        }
        assertThat(findings(after(140, 100))).isEmpty();
        assertThat(findings(after(141, 200))).hasSize(1);
    }

    private List<Finding> findings(Snapshot now) {
        return Findings.in(recent.window(now, 30_000));
    }

    private static Snapshot after(int seconds, int requests) {
        return Scene.lasting(seconds)
                .route("/export", requests)
                .io("write", "/out.csv", 200, 21)
                .snapshot();
    }
}
