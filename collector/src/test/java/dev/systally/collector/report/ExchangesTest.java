package dev.systally.collector.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.Scene;
import dev.systally.collector.model.ExchangeSite;
import dev.systally.collector.model.ExchangeStats;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class ExchangesTest {
    private static final String DATABASE = "tcp:out:10.0.0.7:5432";

    private static Snapshot orders(long requests) {
        return Scene.lasting(10)
                .outside(RouteId.BACKGROUND)
                .exchanges(DATABASE, 700)
                .route("/orders", requests)
                .exchanges(DATABASE, 9, new ExchangeSite(Scene.site(Scene.LINE, null, 8), 7))
                .snapshot();
    }

    @Test
    void theTextGivesThemPerRequestAndThenOutsideRequests() {
        assertThat(TextReport.render(Report.of(orders(20))))
                .containsPattern(
                        "GET /orders +" + DATABASE + " +180 +9\n *\\(background\\) +" + DATABASE + " +700 +-\n");
    }

    @Test
    void aSavedReportKeepsThemAndTheirLoops() throws Exception {
        StringWriter json = new StringWriter();
        JsonWriter.write(Report.of(orders(20)), json);

        ExchangeStats read = JsonReader.read(
                        new ByteArrayInputStream(json.toString().getBytes(StandardCharsets.UTF_8)))
                .exchanges()
                .get(0)
                .stats();

        assertThat(read.exchanges()).isEqualTo(180);
        assertThat(read.estimate(read.sites().get(0).repeats())).isEqualTo(140);
    }

    @Test
    void aWindowWithNoTraceOfItsOwnKeepsTheOlderLines() {
        assertThat(orders(30).since(orders(20)).exchanges()).singleElement().satisfies(window -> {
            assertThat(window.exchanges()).isEqualTo(90);
            assertThat(window.estimate(window.sites().get(0).repeats())).isEqualTo(70);
        });
    }
}
