package dev.systally.collector.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.Scene;
import dev.systally.collector.model.LibcCalls;
import dev.systally.collector.model.Snapshot;
import java.io.ByteArrayInputStream;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** How the calls of {@code count=all} are shown and saved. */
class WholeSplitTest {
    private final Snapshot run = withTotals(Map.of("futex", 40L, "pwrite64", 20L));

    @Test
    void aRouteHasItsWholeSplitAndItsShareOfIo() {
        assertThat(Format.TEXT.render(Report.of(run)).replaceAll("\\s+", " "))
                .contains("count=all", "GET /cart 10 8 50% 4 futex, 2 pwrite, 1 read, 1 write", "took 1 s to get ready")
                .doesNotContain("Not counted: futex");
    }

    @Test
    void aSavedReportKeepsTheKernelsNames() throws Exception {
        String json = Format.JSON.render(Report.of(run));
        Report read = JsonReader.read(new ByteArrayInputStream(json.getBytes(UTF_8)));

        assertThat(json).contains("\"count\": \"all\"", "\"io_syscalls\": 40", "\"pwrite64\": 20");
        assertThat(Format.JSON.render(read)).isEqualTo(json);
    }

    @Test
    void aWindowHasItsOwnCallsAndNotTheStart() {
        Snapshot earlier = withTotals(Map.of("futex", 15L, "pwrite64", 20L));
        LibcCalls window = run.since(earlier).libcCalls().orElseThrow();

        assertThat(window.byKernelName()).isEqualTo(Map.of("futex", 25L));
        assertThat(window.late()).isTrue();
        assertThat(Coverage.leftOut(run.since(earlier))).doesNotContain("get ready");
    }

    private static Snapshot withTotals(Map<String, Long> byKernelName) {
        return Scene.lasting(30)
                .route("/cart", 10)
                .served()
                .inLibc("futex", "", 4)
                .inLibc("pwrite", "(native)", 2)
                .countingAll(false, byKernelName)
                .snapshot();
    }
}
