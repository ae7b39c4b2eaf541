package dev.systally.collector.finding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.Scene;
import dev.systally.collector.model.ExchangeSite;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.Site;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoundTripsTest {
    private static final String PEER = "tcp:out:10.0.0.7:5432";

    @Test
    void aLoopOfEightIsFoundAtTwentyRequests() {
        Scene scene = asking(requests(), 9, line(8, 7), new ExchangeSite(Scene.site("a.B.c(B.java:1)", null, 1), 0));

        assertThat(findings(scene)).singleElement().satisfies(finding -> {
            assertThat(finding.site()).isEqualTo(Scene.LINE);
            assertThat(finding.evidence()).startsWith("9 exchanges per request with " + PEER + ", about 8 of them");
            assertThat(finding.savedSyscalls()).isEqualTo(20 * 7 * 2);
            assertThat(finding.batchOption()).isEmpty();
        });
    }

    @Test
    void wakingAnEventLoopIsPartOfTheCost() {
        Scene scene = asking(requests(), 8, line(8, 7)).io("write", "eventfd", 8, 8);

        assertThat(findings(scene))
                .filteredOn(finding -> finding.target().equals(PEER))
                .extracting(Finding::savedSyscalls)
                .containsExactly(20L * 7 * 3);
    }

    @Test
    void manyExchangesWithNoLoopOrInALibrarysOwnLoopAreNone() {
        Site library = new Site("org.flywaydb.Migrate.run(Migrate.java:3)", List.of(), false, null, 30);

        assertThat(findings(asking(requests(), 30, line(30, 0)))).isEmpty();
        assertThat(findings(asking(requests(), 30, new ExchangeSite(library, 29))))
                .isEmpty();
    }

    @Test
    void aTransferInLargePartsIsNone() {
        Scene scene =
                requests().io("write", PEER, 8, 9).io("read", PEER, 64, 8192).exchanges(PEER, 8, line(8, 7));

        assertThat(findings(scene)).isEmpty();
    }

    @Test
    void outsideRequestsItTakesASteadyStreamThatNoRequestsExplain() {
        assertThat(findings(asking(Scene.lasting(10), 5000, line(5000, 0)))).hasSize(1);

        Scene served = Scene.lasting(10).route("/", 5000).served().outside(RouteId.BACKGROUND);
        assertThat(findings(asking(served, 5000, line(5000, 0)))).isEmpty();
        assertThat(findings(asking(
                        Scene.lasting(10), 5000, line(5000, 0, "org.apache.kafka.KafkaConsumer.poll(K.java:1)"))))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "org.postgresql.PgStatement.executeQuery( org.hibernate.collection.Bag.size(, join fetch",
        "org.postgresql.PgStatement.executeUpdate( org.hibernate.action.Insert.execute(, hibernate.jdbc.batch_size",
        "org.postgresql.PgStatement.executeUpdate(, addBatch",
        "io.lettuce.core.Commands.get( org.springframework.data.redis.Values.get(, multiGet",
        "org.apache.kafka.clients.producer.KafkaProducer.send(, Do not wait",
        "com.mongodb.client.internal.FindIterableImpl.first(, Filters.in",
        "java.net.Socket.read(, a pipeline"
    })
    void theFixIsInTheTermsOfTheLibrary(String frames, String words) {
        assertThat(findings(asking(requests(), 8, line(8, 7, frames.split(" ")))))
                .singleElement()
                .satisfies(finding -> assertThat(finding.fix()).contains(words));
    }

    @Test
    void aClientIsNeverToldToBufferItsStream() {
        ExchangeSite lettuce = line(1, 0, "io.lettuce.core.Commands.get(C.java:1)");
        Scene library = requests().io("write", PEER, 40, 9).from(lettuce.site()).io("read", PEER, 1, 3);
        Scene bare = requests().io("write", PEER, 40, 9).io("read", PEER, 1, 3);

        assertThat(findings(library.exchanges(PEER, 1, lettuce))).isEmpty();
        assertThat(findings(bare.exchanges(PEER, 1, line(1, 0))))
                .singleElement()
                .satisfies(finding ->
                        assertThat(finding.fix()).contains("one call").doesNotContain("BufferedOutputStream"));
    }

    private static Scene requests() {
        return Scene.lasting(10).route("/orders", 20).served();
    }

    private static Scene asking(Scene scene, long exchanges, ExchangeSite... lines) {
        return scene.io("write", PEER, exchanges, 9)
                .io("read", PEER, exchanges, 30)
                .exchanges(PEER, exchanges, lines);
    }

    private static ExchangeSite line(long samples, long repeats, String... inner) {
        List<String> stack =
                Stream.concat(Stream.of(inner), Stream.of(Scene.LINE)).collect(Collectors.toList());
        return new ExchangeSite(new Site(Scene.LINE, stack, true, null, samples), repeats);
    }

    private static List<Finding> findings(Scene scene) {
        return Findings.in(scene.snapshot());
    }
}
