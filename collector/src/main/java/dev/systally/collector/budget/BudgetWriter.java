package dev.systally.collector.budget;

import dev.systally.collector.report.Report;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Makes a budget that unchanged code keeps to, however its threads are scheduled. */
public final class BudgetWriter {
    // Room for a route's first-time work, and for a buffer that fills a call sooner or later.
    private static final double CALLS_SHARE = 0.2;
    private static final int CALLS_SPARE = 2;

    // Room for a pool that checks or opens a connection, which is less than a query more in any loop.
    private static final double TRIPS_SHARE = 0.1;
    private static final int TRIPS_SPARE = 1;

    /** From here up Linux picks ports at random, as for a test's container, so the next run will have another. */
    private static final int FIRST_RANDOM_PORT = 32_768;

    private BudgetWriter() {}

    /** Empty if no route had a request. */
    public static Optional<String> textFor(List<Report> reports) {
        List<RouteTally> routes =
                RouteTally.in(reports).stream().filter(RouteTally::isOrdinary).collect(Collectors.toList());
        int width = routes.stream()
                .mapToInt(route -> BudgetLine.spell(route.route()).length())
                .max()
                .orElse(0);
        boolean hasExchanges = reports.stream().allMatch(Budget::countsExchanges);
        StringBuilder text = new StringBuilder("# The most that each route may do per request, on average.\n");
        for (RouteTally route : routes) {
            StringJoiner limits = new StringJoiner(" ");
            for (Measure calls : List.of(Measure.WRITES, Measure.OPENS, Measure.LOOKUPS)) {
                limits.add(limit(route, calls, CALLS_SHARE, CALLS_SPARE));
            }
            limits.add(limit(route, Measure.SYNCS, TRIPS_SHARE, TRIPS_SPARE));
            if (hasExchanges) {
                limits.add(limit(route, Measure.EXCHANGES, TRIPS_SHARE, TRIPS_SPARE));
                peers(route)
                        .forEach(peer -> limits.add(limit(route, Measure.withPeer(peer), TRIPS_SHARE, TRIPS_SPARE)));
            }
            String name = BudgetLine.spell(route.route());
            text.append(name + " ".repeat(width - name.length() + 2) + limits + "\n");
        }
        return routes.isEmpty() ? Optional.empty() : Optional.of(text.toString());
    }

    private static String limit(RouteTally route, Measure measure, double share, int spare) {
        double measured = route.each(measure);
        return measure + "=" + Math.round(measured + Math.max(measured * share, spare));
    }

    /** Addresses differ from one machine to the next, so a peer goes by its port. A lone peer needs no second limit. */
    private static Set<String> peers(RouteTally route) {
        Set<String> ends = route.exchanges().stream()
                .map(peer -> peer.target().substring(peer.target().lastIndexOf(':') + 1))
                .collect(Collectors.toCollection(TreeSet::new));
        if (ends.size() == 1) {
            return Set.of();
        }
        ends.removeIf(end ->
                end.matches("\\d{1,5}") ? Integer.parseInt(end) >= FIRST_RANDOM_PORT : !end.matches("[\\w/.-]+"));
        return ends;
    }
}
