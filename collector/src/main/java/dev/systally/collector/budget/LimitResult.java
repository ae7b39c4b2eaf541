package dev.systally.collector.budget;

import dev.systally.collector.finding.Figures;
import dev.systally.collector.model.RouteId;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** One limit held against one route. */
final class LimitResult {
    static final List<String> HEADING = List.of("ROUTE", "Limit on", "Requests", "Each", "Budget", "Result");

    enum State {
        OK("ok"),
        OVER("OVER"),
        NO_TRAFFIC("NO TRAFFIC"),
        /** The route never asked the peer, or the report is of a release that counted no exchanges. */
        NOT_SEEN("NOT SEEN");

        private final String label;

        State(String label) {
            this.label = label;
        }
    }

    final RouteId route;
    final Measure measure;
    final State state;

    /** Where most of it came from, if it is over and that is known; else empty. */
    final String line;

    /** For that line; empty if there is none to give. */
    final String fix;

    private final long requests;
    private final double each;
    private final double most;

    /** For a limit whose route had no request. */
    LimitResult(Limit limit) {
        route = limit.route();
        measure = limit.measure();
        most = limit.most();
        state = State.NO_TRAFFIC;
        requests = 0;
        each = 0;
        line = "";
        fix = "";
    }

    /** {@code seen} is whether the measure could have been over at all. */
    LimitResult(RouteTally tally, Measure measure, double most, boolean seen) {
        this.measure = measure;
        this.most = most;
        route = tally.route();
        requests = tally.requests();
        each = tally.each(measure);
        state = each > most ? State.OVER : seen ? State.OK : State.NOT_SEEN;
        line = state == State.OVER ? measure.busiestLine(tally).orElse("") : "";
        fix = measure.fixAt(line, tally);
    }

    /** Under {@link #HEADING}. */
    List<String> cells() {
        return List.of(route.toString(), measure.toString(), Figures.count(requests), each(), most(), state.label);
    }

    /** Such as {@code exchanges 21 per request, over the budget of 3}. */
    String sentence() {
        return state == State.OVER
                ? measure + " " + each() + " per request, over the budget of " + most()
                : state.label;
    }

    private String each() {
        // A figure that is over must not be rounded down to its limit.
        RoundingMode rounding = state == State.OVER ? RoundingMode.UP : RoundingMode.DOWN;
        return state == State.OK || state == State.OVER
                ? plain(BigDecimal.valueOf(each).setScale(2, rounding))
                : "-";
    }

    private String most() {
        return plain(BigDecimal.valueOf(most));
    }

    private static String plain(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }
}
