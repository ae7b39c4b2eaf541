package dev.systally.collector.export.micrometer;

import dev.systally.collector.export.Metric;
import dev.systally.collector.export.Reading;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What our routes have in front of one registry's {@code uri} tags. Spring leaves out the context path and the servlet's
 * path, and our meters beside its own do the same, so that the two can be joined.
 */
final class ContextPath {
    private String prefix = "";

    /** Takes the prefix that explains the most templates. A tie changes nothing. */
    void learn(Set<String> uris, List<Reading> finishedRequests) {
        Set<String> routes = new HashSet<>();
        int label = Metric.REQUEST_SYSCALLS.labels().indexOf("route");
        finishedRequests.forEach(reading -> routes.add(reading.values().get(label)));
        Map<String, Integer> votes = new HashMap<>();
        for (String uri : uris) {
            for (String route : routes) {
                // On a port of its own, Actuator is outside the context.
                boolean counts =
                        route.equals(uri) ? !uri.startsWith("/actuator") : route.endsWith(uri) && !uris.contains(route);
                if (counts && uri.startsWith("/")) {
                    votes.merge(route.substring(0, route.length() - uri.length()), 1, Integer::sum);
                }
            }
        }
        votes.forEach((candidate, count) -> {
            if (count.equals(Collections.max(votes.values())) && Collections.frequency(votes.values(), count) == 1) {
                prefix = candidate;
            }
        });
    }

    /** A reading's label values, with the prefix taken off its route. */
    List<String> valuesOf(Reading reading) {
        int label = reading.metric().labels().indexOf("route");
        if (prefix.isEmpty() || label < 0 || !reading.values().get(label).startsWith(prefix + "/")) {
            return reading.values();
        }
        List<String> values = new ArrayList<>(reading.values());
        values.set(label, values.get(label).substring(prefix.length()));
        return values;
    }
}
