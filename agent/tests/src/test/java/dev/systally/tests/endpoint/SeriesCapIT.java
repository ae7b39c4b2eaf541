package dev.systally.tests.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class SeriesCapIT {
    private static final int FIRST = 3000;
    private static final int ALL = Project.longForm() ? 100_000 : 9000;

    @Test
    void endlessUrlsFilesAndPeersLeaveBoundedSeriesFlatMemoryAndExactTotals() throws IOException {
        // A thread's allocation buffer counts as used heap, and would be megabytes.
        Jvm command = Jvm.main(Crowd.class).flags("-XX:TLABSize=16k", "-XX:-ResizeTLAB");
        try (Running crowd = command.agent().start()) {
            meet(crowd, FIRST - 1, FIRST - 1);
            crowd.metrics();
            long heapAtFirst = meet(crowd, 1, FIRST);
            meet(crowd, ALL - FIRST - 1, ALL - 1);
            crowd.metrics();
            long heapAtLast = meet(crowd, 1, ALL);
            Await.asserted(() -> assertThat(crowd.metrics().requests()).isEqualTo(ALL));
            Metrics metrics = crowd.metrics();

            System.out.println(ALL + " of each: " + metrics.series().size() + " series; live heap " + heapAtFirst
                    + " B after " + FIRST + ", then " + heapAtLast + " B");
            assertThat(metrics.series()).hasSizeBetween(4000, 10_000);
            assertThat(heapAtLast - heapAtFirst).isLessThan(1 << 20);
            assertThat(metrics.syscalls("syscall", "write", "kind", "file")
                            - metrics.syscalls("syscall", "write", "kind", "file", "route", "(agent)"))
                    .isEqualTo(ALL);
            assertThat(metrics.count("systally_call_size_bytes_sum", "direction", "write"))
                    .isEqualTo(metrics.bytes("syscall", "write") + metrics.bytes("syscall", "send"));
            Promtool.accepts(metrics, crowd.folder());

            Jvm.cli("attach", crowd.pid(), "routes.max=300").run().succeeded();
            meet(crowd, 1, ALL + 1);
            Await.asserted(() -> assertThat(crowd.metrics().requests()).isEqualTo(ALL + 1));
            assertThat(crowd.metrics().series())
                    .hasSizeGreaterThan(metrics.series().size());
        }
    }

    /** Returns the live heap. */
    private static long meet(Running crowd, int more, int total) {
        crowd.send(Integer.toString(more));
        return Long.parseLong(
                crowd.awaitStdout("^met " + total + " heap (\\d+)").group(1));
    }
}
