package dev.systally.runtime.label;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;

/** Learns the paths in system properties, the command line and the environment, once a name is first in doubt. */
public final class Surroundings {
    private static volatile List<Map<?, ?>> unread = List.of();
    private static volatile boolean readEarly;

    private Surroundings() {}

    /** Keeps the maps, not their values: an application sets properties as it starts. */
    public static void offer(Map<?, ?> properties, Map<?, ?> environment) {
        unread = List.of(properties, environment);
        readEarly = false;
    }

    /**
     * Reads them once before the first client and once after. Threads that come at once each read it all, so that none
     * names a thing before the words are there.
     */
    static void learn() {
        List<Map<?, ?>> maps = unread;
        boolean early = !Clients.areHeard();
        if (maps.isEmpty() || (early && readEarly)) {
            return;
        }
        List<Object> values = new ArrayList<>();
        for (Map<?, ?> map : maps) {
            Collections.addAll(values, map.values().toArray());
        }
        for (Object value : values) {
            if (value instanceof String) {
                learn((String) value);
            }
        }
        readEarly = true;
        if (!early) {
            unread = List.of();
        }
    }

    private static void learn(String value) {
        if (value.startsWith("/") && value.indexOf(':') < 0) {
            // It may be one path with spaces in it.
            FileNames.learnPath(value);
        }
        for (StringTokenizer parts = new StringTokenizer(value, " ,;:=\"'"); parts.hasMoreTokens(); ) {
            String part = parts.nextToken();
            if (!part.endsWith(".jar")) {
                FileNames.learnPath(part);
                RouteNames.learnPrefix(part);
            }
        }
    }
}
