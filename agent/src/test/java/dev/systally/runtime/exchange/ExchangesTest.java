package dev.systally.runtime.exchange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Target;
import dev.systally.runtime.label.Targets;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExchangesTest {
    private final Target database = Targets.peer("tcp:out:10.0.0.7:5432");
    private final Route route = new Route("GET", "/orders", false);

    @BeforeEach
    void forget() {
        ExchangeCell.reset();
    }

    @Test
    void aLoopRepeatsAndFiveDifferentLinesDoNot() {
        request(1, 2, 3, 4, 5, 9, 9, 9, 9, 9, 9, 9, 9);

        assertThat(cell().exchanges()).isEqualTo(13);
        assertThat(repeats()).isEqualTo(7);
    }

    @Test
    void theManyExchangesOfOneCallAreNoLoop() {
        Exchanges exchanges = new Exchanges();
        assertThat(exchanges.isTraced(route.hash)).isTrue();
        Origin login = at(1);
        for (int i = 0; i < 8; i++) {
            exchanges.add(database, login, route);
        }

        assertThat(cell().samples()).isEqualTo(8);
        assertThat(repeats()).isZero();
    }

    @Test
    void eachOfManyRoutesHasItsFirstRequestTracedHoweverBusyTheOthersAre() {
        for (int i = 0; i < 200; i++) {
            int key = ("/route" + i).hashCode();
            assertThat(TracePace.weightOf(key)).as("route %d", i).isEqualTo(1);
            for (int more = 0; more < 100; more++) {
                TracePace.weightOf(key);
            }
        }
    }

    @Test
    void theyWaitForTheRouteAndAreCountedOnce() {
        Exchanges exchanges = new Exchanges();
        exchanges.add(database, null, null);
        exchanges.add(database, null, null);
        assertThat(cell().exchanges()).isEqualTo(0);

        exchanges.release(route);
        exchanges.add(database, null, route);
        exchanges.release(route);

        assertThat(cell().exchanges()).isEqualTo(3);
        assertThat(exchanges.byPeer()).isEqualTo(Map.of(database.label, 3L));
    }

    @Test
    void aLoopThatOnlyWarmsACacheFadesAsRequestsGoOn() {
        request(new int[20]);
        for (int i = 0; i < 20_000; i++) {
            request(1, 2, 3);
        }

        assertThat(estimatedRepeats()).isLessThan(40);
    }

    @Test
    void aLongLoopInARareRequestIsFound() {
        for (int i = 1; i <= 2000; i++) {
            request(i % 100 == 0 ? new int[500] : new int[] {1, 2});
        }

        assertThat(estimatedRepeats()).isCloseTo(20 * 499, withinPercentage(25));
    }

    @Test
    void twoLongLoopsShareTheSamplesOfFewStacks() {
        int[] lines = new int[100_000];
        Arrays.fill(lines, 50_000, lines.length, 1);

        assertThat(request(lines)).isLessThan(400);
        assertThat(cell().lines()).hasSize(2).allMatch(line -> line.samples > 30_000);
    }

    /** Makes an exchange at each of these lines, and returns how many stacks that took. */
    private int request(int... lines) {
        Exchanges exchanges = new Exchanges();
        int stacks = 0;
        for (int line : lines) {
            boolean traced = exchanges.isTraced(route.hash);
            stacks += traced ? 1 : 0;
            exchanges.add(database, traced ? at(line) : null, route);
        }
        return stacks;
    }

    private static Origin at(int line) {
        return Origin.of(
                new StackTraceElement[] {new StackTraceElement("com.acme.Orders", "list", "Orders.java", line)}, null);
    }

    private ExchangeCell cell() {
        return ExchangeCell.of(route, database);
    }

    private long repeats() {
        return cell().lines().stream().mapToLong(line -> line.repeats).sum();
    }

    private long estimatedRepeats() {
        return cell().exchanges() * repeats() / cell().samples();
    }
}
