package dev.systally.collector.budget;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.Scene;
import dev.systally.collector.report.Report;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class WrittenBudgetTest {
    private static final String DATABASE = "tcp:out:10.0.0.7:5432";

    private static Scene orders(String database, int queries, int cacheReads) {
        return Scene.lasting(1)
                .route("/orders", 10)
                .served()
                .calls("stat", "", 20)
                .calls("access", "", 10)
                .exchanges(database, queries)
                .exchanges("tcp:out:127.0.0.1:41234", cacheReads);
    }

    private static final String WRITTEN =
            BudgetWriter.textFor(reports(orders(DATABASE, 3, 40))).orElseThrow();

    @Test
    void limitsEachPeerWhosePortWillLast() {
        assertThat(WRITTEN)
                .endsWith("GET /orders  writes=3 opens=2 lookups=36 syncs=1 exchanges=47 exchanges@5432=4\n");
    }

    @Test
    void passesWhateverTheSchedulerDid() throws Exception {
        Scene busy = orders("tcp:out:172.17.0.2:5432", 3, 40)
                .calls("epoll_ctl", "", 50)
                .io("read", DATABASE, 50, 0)
                .io("write", "pipe", 50, 1)
                .io("writev", "tcp:in:8080", 50, 1000)
                .with(flow -> flow.wouldBlock(250));

        assertThat(check(busy).text()).contains("Passed: 6 limits met.");
    }

    @Test
    void failsOnAQueryMoreInALoopThoughAnotherPeerIsSpared() throws Exception {
        assertThat(check(orders(DATABASE, 5, 38)).text()).containsPattern("exchanges@5432 +10 +5 +4 +OVER");
        assertThat(check(orders(DATABASE, 3, 80)).passed()).isFalse();
    }

    @Test
    void severalReportsAreOneMean() throws Exception {
        assertThat(check(
                                orders(DATABASE, 5, 40),
                                orders(DATABASE, 3, 40),
                                Scene.lasting(1).exchanges(DATABASE, 99))
                        .text())
                .containsPattern("exchanges@5432 +20 +4 +4 +ok");
    }

    @Test
    void nothingIsMadeOfOrPassedOnNoRequests() throws Exception {
        assertThat(BudgetWriter.textFor(reports(Scene.lasting(1)))).isEmpty();
        assertThat(check(Scene.lasting(1)).text()).contains("No request was seen at all", "Failed: ");
    }

    @Test
    void aReportOfTheFirstReleaseCannotMeetALimitOnExchanges() throws Exception {
        assertThat(check(Scene.lasting(1).route("/orders", 10).served()).text()).contains("NOT SEEN", "Failed: ");
    }

    private static Verdict check(Scene... scenes) throws Exception {
        return Verdict.of(reports(scenes), Budget.read(new ByteArrayInputStream(WRITTEN.getBytes(UTF_8)), Set.of()));
    }

    private static List<Report> reports(Scene... scenes) {
        return List.of(scenes).stream()
                .map(scene -> Report.of(scene.snapshot()))
                .collect(Collectors.toList());
    }
}
