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

    /** Where most of it came from; empty if that is not known. */
    final String line;

    private final long requests;
    private final double each;
    private final double most;

    LimitResult(RouteId route, Measure measure, State state, long requests, double each, double most, String line) {
        this.route = route;
        this.measure = measure;
        this.state = state;
        this.requests = requests;
        this.each = each;
        this.most = most;
        this.line = line;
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
