package dev.systally.collector.report;

import static dev.systally.collector.finding.FindingState.ACTIVE;
import static dev.systally.collector.finding.FindingState.CURED;
import static dev.systally.collector.finding.FindingState.GONE;
import static dev.systally.collector.finding.FindingState.NO_TRAFFIC;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.Scene;
import dev.systally.collector.finding.FindingState;
import dev.systally.collector.finding.FindingStatus;
import dev.systally.collector.finding.Findings;
import dev.systally.collector.model.BatchTarget;
import dev.systally.collector.model.Buckets;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.Site;
import dev.systally.collector.model.Snapshot;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A route that writes 4,000 bytes to a file in each request, on a clock that the test moves. */
class LiveRunTest {
    private static final String FILE = "/out.csv";
    private static final String EVIDENCE = "200 writes per request to /out.csv, of 20 B on average.";

    private final LiveRun run = new LiveRun(this::snapshot, 30_000);
    private Buckets sizes = Buckets.CALL_SIZES;
    private List<String> modes = List.of();
    private int seconds;
    private long requests;
    private long held;
    private long flushes;

    @Test
    void whenTrafficStopsAFindingIsNotTakenForFixed() {
        serve(20, 5, 200);
        serve(45, 0, 0);

        assertKept(NO_TRAFFIC);
        assertThat(Phrases.isWell(run.report())).isFalse();
        assertThat(text()).containsSubsequence("1 finding not known to be fixed.", "NO TRAFFIC", EVIDENCE, "Fix");

        serve(1, 5, 200);
        assertKept(ACTIVE);
    }

    @Test
    void aFindingThatIsGoneKeepsFiguresThatTheRouteHad() {
        serve(40, 5, 200);
        for (int i = 0; i < 45; i++) {
            serve(1, 50, 1);
            run.report();
        }
        assertKept(GONE);

        serve(45, 0, 0);
        assertKept(GONE);
        assertThat(text()).containsSubsequence("Every finding is cured or gone.", "GONE", "Was: " + EVIDENCE);
    }

    @Test
    void oneCleanRequestDoesNotMendAFinding() {
        serve(20, 5, 200);
        serve(45, 0, 0);
        serve(1, 1, 1);

        assertKept(NO_TRAFFIC);
    }

    @Test
    void wasteThatIsTooSlowForAWindowIsStillActive() {
        for (int i = 0; i < 20; i++) {
            serve(24, 0, 0);
            serve(1, 1, 10);
        }

        assertThat(Findings.in(run.report().recent())).isEmpty();
        assertThat(status().state()).isEqualTo(ACTIVE);
        assertThat(status().finding().evidence()).startsWith("10 writes per request");
    }

    @Test
    void batchingCuresAFindingAtOnceAndOnlyWhileItIsOn() {
        serve(60, 5, 200);
        change("files");
        assertKept(ACTIVE);

        serve(2, 5, 200);
        assertKept(CURED);
        assertThat(status().batchOption()).isEmpty();
        assertThat(text()).contains("batch=files was set 2 s before", "GET /export 200 1 -99% write 200 -> 1");

        change("logs");
        assertKept(NO_TRAFFIC);
        assertThat(status().batchOption()).isEqualTo("batch=logs+files");
    }

    @Test
    void askedAndMadeCoverOnlyTheTimeThatTheModeWasOn() throws Exception {
        serve(20, 5, 200);
        Report start = run.report();
        change("files");
        serve(10, 5, 200);
        sizes = sizes.observe(20, 7);
        change("logs");
        serve(10, 5, 200);
        change("files");
        serve(10, 5, 200);

        Report saved = reread(run.report());
        for (Report report : List.of(run.report(), saved, saved.since(reread(start)))) {
            assertThat(BatchRow.in(report.snapshot())).singleElement().satisfies(row -> {
                assertThat(row.callsAsked()).isEqualTo(20_007);
                assertThat(row.syscallsMade()).isEqualTo(107);
            });
        }
        assertThat(BatchRow.in(run.report().recent()).get(0).syscallsMade()).isEqualTo(50);
    }

    @Test
    void theReportAtExitKeepsWhatBatchingDidNotMend() {
        serve(20, 5, 200);
        serve(45, 0, 0);
        change("logs");
        assertThat(run.finalReport(snapshot()).findings()).hasSize(1);

        change("files");
        serve(5, 5, 200);
        assertThat(run.finalReport(snapshot()).statuses())
                .extracting(FindingStatus::state)
                .containsExactly(CURED);
    }

    @Test
    void statesAndHistoryAreReadBackWhole() throws Exception {
        serve(20, 5, 200);
        change("files");
        serve(15, 5, 200);

        Report report = run.report();
        for (Format format : Format.values()) {
            assertThat(format.render(reread(report))).isEqualTo(format.render(report));
        }
        assertThat(Format.JSON.render(report))
                .containsSubsequence("\"cleared_findings\"", "\"state\": \"cured\"", "\"options\": \"batch=files\"")
                .contains("\"requests\": [50,50,0,50,25]", "\"syscalls\": [10000,10000,0,50,25]");
    }

    @Test
    void theCallersOfALineAreReadBackAndOutlastAWindow() throws Exception {
        Map<List<String>, Long> stacks = Map.of(List.of(Scene.LINE, "one"), 3L, List.of(Scene.LINE, "two"), 1L);
        Site site = new Site(Scene.LINE, List.of(Scene.LINE), true, null, 4, stacks);
        Report later = Report.of(Scene.lasting(9)
                .route("/export", 9)
                .io("write", FILE, 1, 1)
                .from(site)
                .snapshot());
        serve(1, 1, 1);

        assertThat(reread(later)
                        .since(run.report())
                        .snapshot()
                        .flows()
                        .get(0)
                        .sites()
                        .get(0)
                        .stacks())
                .isEqualTo(stacks);
    }

    @Test
    void aClearedFindingOfAnOlderReportIsNotCalledGone() throws Exception {
        serve(20, 5, 200);
        serve(45, 0, 0);
        String older = Format.JSON.render(run.report()).replace("\"state\": \"no_traffic\",", "");

        assertThat(Format.TEXT.render(read(older))).contains("not known to be fixed", "NOT SEEN LATELY");
    }

    @Test
    void historyIsBounded() {
        HistoryRecorder recorder = new HistoryRecorder();
        Snapshot now = snapshot();
        for (int step = 1; step <= 2 * HistoryRecorder.MOST_STEPS; step++) {
            Scene scene = Scene.lasting(step);
            for (int route = 0; route < 10; route++) {
                scene.route("/" + step + "/" + route, 1);
            }
            now = scene.snapshot();
            recorder.endPeriod(now);
            recorder.beginPeriod(now, "batch=all");
        }
        History history = recorder.upTo(now);

        assertThat(history.steps).hasSize(HistoryRecorder.MOST_STEPS + 1);
        assertThat(history.routes).hasSize(HistoryRecorder.MOST_ROUTES);
        assertThat(history.changes).hasSize(HistoryRecorder.MOST_CHANGES);
    }

    @Test
    void aFindingThatCostlierOnesCrowdOutIsNotGone() {
        int[] routes = {1};
        LiveRun crowded = new LiveRun(
                () -> {
                    Scene scene = Scene.lasting(routes[0] == 1 ? 1 : 2);
                    for (int i = 0; i < routes[0]; i++) {
                        scene.route("/" + i, 200).io("write", FILE, 100 + i, 20);
                    }
                    return scene.snapshot();
                },
                30_000);
        crowded.tick();
        routes[0] = 2 * Findings.MAX;

        assertThat(crowded.report().statuses()).hasSize(Findings.MAX).allMatch(FindingStatus::isActive);
    }

    @Test
    void aBurstOutsideRequestsThatEndsHasNoTrafficAndOneThatIsBufferedIsGone() {
        long[] largeWrites = {0};
        LiveRun job = new LiveRun(
                () -> Scene.lasting(seconds)
                        .outside(RouteId.BACKGROUND)
                        .io("write", FILE, 50_000, 20)
                        .io("writev", FILE, largeWrites[0], 8192)
                        .snapshot(),
                30_000);
        for (seconds = 10; seconds < 60; seconds += 10) {
            job.tick();
        }
        assertThat(job.report().statuses()).extracting(FindingStatus::state).containsExactly(NO_TRAFFIC);

        largeWrites[0] = 100;
        assertThat(job.report().statuses()).extracting(FindingStatus::state).containsExactly(GONE);
    }

    private void serve(int howLong, int eachSecond, int writesEach) {
        for (int i = 0; i < howLong; i++) {
            requests += eachSecond;
            if (modes.contains("files")) {
                held += (long) eachSecond * writesEach;
                flushes += eachSecond;
                sizes = sizes.observe(4000, eachSecond);
            } else if (writesEach > 0) {
                sizes = sizes.observe(4000 / writesEach, (long) eachSecond * writesEach);
            }
            if (++seconds % 10 == 0) {
                run.tick();
            }
        }
    }

    private void change(String mode) {
        run.endPeriod(modes);
        modes = List.of(mode);
        run.beginPeriod("batch=" + mode, modes);
    }

    private Snapshot snapshot() {
        Scene scene = Scene.lasting(seconds)
                .route("/export", requests)
                .io("write", FILE, 1, 4000)
                .with(flow -> flow.calls(sizes.total()).sizes(sizes));
        String label = modes.isEmpty() ? "off" : modes.get(0);
        BatchTarget batch = new BatchTarget("files", FILE, held, 20 * held, Map.of("close", flushes), 0, null);
        return (held > 0 ? scene.batching(label, batch) : scene.batching(label)).snapshot();
    }

    private FindingStatus status() {
        List<FindingStatus> statuses = run.report().statuses();
        assertThat(statuses).hasSize(1);
        return statuses.get(0);
    }

    private void assertKept(FindingState state) {
        assertThat(status().state()).isEqualTo(state);
        assertThat(status().finding().evidence()).isEqualTo(EVIDENCE);
    }

    private String text() {
        return Format.TEXT.render(run.report()).replaceAll("\\s+", " ");
    }

    private static Report reread(Report report) throws Exception {
        return read(Format.JSON.render(report));
    }

    private static Report read(String json) throws Exception {
        return JsonReader.read(new ByteArrayInputStream(json.getBytes(UTF_8)));
    }
}
