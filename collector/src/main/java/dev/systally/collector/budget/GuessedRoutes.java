package dev.systally.collector.budget;

import dev.systally.collector.model.RouteId;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** A budget may name a path, such as {@code /users/ann}, whose requests a guessed route counts with others. */
final class GuessedRoutes {
    private static final String ID = "{id}";

    private GuessedRoutes() {}

    /** For each method, the route that covers the path and shows the most of it. */
    static List<RouteTally> hiding(String path, List<RouteTally> guessed) {
        List<RouteTally> covering = guessed.stream()
                .filter(row -> covers(row.route().template(), path))
                .collect(Collectors.toList());
        return covering.stream()
                .map(row -> row.route().template())
                .max(Comparator.comparingInt(
                        template -> template.replace(ID, "").length()))
                .map(best -> covering.stream()
                        .filter(row -> row.route().template().equals(best))
                        .collect(Collectors.toList()))
                .orElse(List.of());
    }

    private static boolean covers(String template, String path) {
        String[] shown = template.split("/", -1);
        String[] asked = path.split("/+", -1);
        for (int i = 0; i < shown.length && i < asked.length; i++) {
            if (shown[i].equals("**")) {
                return true;
            } else if (!shown[i].equals(asked[i]) && !(shown[i].equals(ID) && !asked[i].isEmpty())) {
                return false;
            }
        }
        return shown.length == asked.length;
    }

    static String explain(RouteId route, List<Limit> limits) {
        String paths = limits.stream()
                .map(limit -> limit.route().template())
                .distinct()
                .collect(Collectors.joining("+"));
        return route + " counts several paths together, and is held to the highest of their limits. To check each by"
                + " itself, run with routes=" + paths;
    }
}
