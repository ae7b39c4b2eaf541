package dev.systally.benchmark.section;

import static dev.systally.benchmark.result.Estimate.number;

import dev.systally.benchmark.measure.Cores;
import dev.systally.benchmark.measure.Dialogue;
import dev.systally.benchmark.measure.Variant;
import dev.systally.benchmark.program.Conversation.Style;
import dev.systally.benchmark.program.RoundTrips;
import dev.systally.benchmark.result.Rounds;
import dev.systally.benchmark.result.Table;
import java.util.List;

/** Request and reply, which socket batching must not slow. */
final class Trips {
    private static final int TURN_MILLIS = 30;

    private Trips() {}

    static List<Table> run(Plan plan) throws Exception {
        int count = plan.scaled(40);
        Table table = new Table(
                "Round trips",
                ("64 bytes each way on loopback, %d rounds of %d ms%s. Ratios are to the same round without an agent,"
                                + " so they include counting. Header, then body, without `TCP_NODELAY` waits for a"
                                + " delayed acknowledgement: a round is then one trip.")
                        .formatted(count, TURN_MILLIS, plan.unpinned ? "" : ", both ends on one core"),
                "Client",
                "Median, µs",
                "p99, µs",
                "`batch=sockets`: median",
                "p99",
                "No agent, again: median",
                "p99");
        try (Cores cores = new Cores(!plan.unpinned);
                Dialogue none = Dialogue.start(RoundTrips.class, Variant.NONE);
                Dialogue again = Dialogue.start(RoundTrips.class, Variant.AGAIN);
                Dialogue batching = Dialogue.start(RoundTrips.class, Variant.SOCKETS)) {
            List<Dialogue> programs = List.of(none, again, batching);
            List<Style> styles = Style.all();
            // All styles first, so that the compiler has seen every branch before one is timed.
            for (int pass = 0; pass < plan.scaled(8); pass++) {
                for (Style style : styles) {
                    talk(plan, 1, programs, style);
                }
            }
            cores.separate(programs.stream().map(program -> program.jvm().process()));
            for (Style style : styles) {
                Rounds<Dialogue, double[]> rounds = talk(plan, count, programs, style);
                table.row(
                        style.label(),
                        number(rounds.estimate(none, nanos -> nanos[0] / 1e3).median(), 1),
                        number(rounds.estimate(none, nanos -> nanos[1] / 1e3).median(), 1),
                        rounds.ratio(batching, none, nanos -> nanos[0]).format(3),
                        rounds.ratio(batching, none, nanos -> nanos[1]).format(2),
                        rounds.ratio(again, none, nanos -> nanos[0]).format(3),
                        rounds.ratio(again, none, nanos -> nanos[1]).format(2));
            }
        }
        return List.of(table);
    }

    private static Rounds<Dialogue, double[]> talk(Plan plan, int rounds, List<Dialogue> programs, Style style)
            throws Exception {
        String order = Style.all().indexOf(style) + " " + TURN_MILLIS;
        return Rounds.run(rounds, programs, plan.random, program -> program.ask(order));
    }
}
