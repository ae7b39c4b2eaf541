package dev.systally.runtime.exchange;

import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Target;
import java.util.ArrayList;
import java.util.List;

/** The lines of one request's exchanges, and which of them are loops. Its request's lock guards it. */
final class Trace {
    /** One call of a library can make a few exchanges by the same path, as when a flush inserts into three tables. */
    private static final int TURNS_OF_A_LOOP = 5;

    private static final int MOST_PATHS = 64;

    private final List<CallPath> paths = new ArrayList<>();

    void add(Target peer, Origin origin, long weight) {
        CallPath path = find(peer, origin);
        path.samples += weight;
        path.turns += origin.used ? 0 : 1;
        path.repeats += origin == path.first ? 0 : weight;
        origin.used = true;
    }

    private CallPath find(Target peer, Origin origin) {
        int shortest = 0;
        for (int i = 0; i < paths.size(); i++) {
            CallPath path = paths.get(i);
            if (path.peer == peer && origin.repeats(path.first)) {
                return path;
            }
            shortest = path.turns < paths.get(shortest).turns ? i : shortest;
        }
        if (paths.size() == MOST_PATHS) {
            paths.remove(shortest);
        }
        CallPath path = new CallPath(peer, origin);
        paths.add(path);
        return path;
    }

    /** Counts what is new under this route. Repeats wait until they have proved to be a loop. */
    void release(Route route) {
        for (int i = 0; i < paths.size(); i++) {
            CallPath path = paths.get(i);
            if (path.samples > 0) {
                long repeats = path.turns < TURNS_OF_A_LOOP ? 0 : path.repeats;
                ExchangeCell.of(route, path.peer).saw(path.first.site, path.samples, repeats);
                path.samples = 0;
                path.repeats -= repeats;
            }
        }
    }

    /** The exchanges with one peer that came down the same calls. */
    private static final class CallPath {
        final Target peer;
        final Origin first;
        int turns;
        long samples;
        long repeats;

        CallPath(Target peer, Origin first) {
            this.peer = peer;
            this.first = first;
        }
    }
}
