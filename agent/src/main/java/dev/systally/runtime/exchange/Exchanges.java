package dev.systally.runtime.exchange;

import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Target;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The exchanges of one request, by peer. Only the threads of that request meet at its lock. */
public final class Exchanges {
    /**
     * The exchanges past this many are traced at a pace of their own. A loop that one request in a thousand runs would
     * hardly ever be met otherwise.
     */
    private static final int MANY = 32;

    /** Past this many, a traced request has gaps between its samples that grow with it. */
    private static final int THINNED_AFTER = 64;

    /** Bounds the cost of a traced request that hands over tasks without end. */
    private static final int MOST_STACKS = 1000;

    private static final long UNDECIDED = -1;

    private @Nullable Tally tallies;
    private long total;

    private @Nullable Trace trace;
    private int paceKey;

    /** How many requests this one stands for; 0 if it is not traced. */
    private long weight = UNDECIDED;

    private int stacks;
    private long toSkip;
    private long skipped;

    /**
     * Whether an exchange that began now would need its {@link Origin}. It takes no lock: a race only moves a sample.
     *
     * @param key the same for the requests of one route
     */
    public boolean isTraced(int key) {
        if (weight == UNDECIDED) {
            paceKey = key;
            weight = TracePace.weightOf(key);
        }
        return weight > 0 && toSkip == 0 && stacks < MOST_STACKS;
    }

    /** Traces it from here on, whatever the pace. */
    public void traceRegardless() {
        weight = 1;
    }

    /** Pays for a look at a stack. */
    public void tookStack() {
        stacks++;
        TracePace.spend();
    }

    /** Counts one. With no route yet, it waits for {@link #release}. */
    public synchronized void add(Target peer, @Nullable Origin origin, @Nullable Route route) {
        Tally tally = tallies;
        while (tally != null && tally.peer != peer) {
            tally = tally.next;
        }
        if (tally == null) {
            tally = new Tally(peer, tallies);
            tallies = tally;
        }
        tally.count++;
        if (route != null) {
            tally.release(route);
        }
        if (weight > 0) {
            sample(peer, origin, route);
        }
        if (++total == MANY) {
            weight = TracePace.weightOf(~paceKey);
        }
    }

    private void sample(Target peer, @Nullable Origin origin, @Nullable Route route) {
        if (toSkip > 0) {
            toSkip--;
            skipped++;
        } else if (origin != null && (origin.site.application || total < MANY)) {
            // Later ones without a line may have been handed over before the trace began.
            if (trace == null) {
                trace = new Trace();
            }
            trace.add(peer, origin, weight * (1 + skipped));
            if (route != null) {
                trace.release(route);
            }
            skipped = 0;
            // A fixed gap could fall into time with the application's loop.
            toSkip = total < THINNED_AFTER ? 0 : System.identityHashCode(origin) % (total / 8);
        }
    }

    /** Counts all that waits under this route. */
    public synchronized void release(Route route) {
        for (Tally tally = tallies; tally != null; tally = tally.next) {
            tally.release(route);
        }
        if (trace != null) {
            trace.release(route);
        }
    }

    /** The request's exchanges so far, by the peer's label. */
    public synchronized Map<String, Long> byPeer() {
        Map<String, Long> counts = new TreeMap<>();
        for (Tally tally = tallies; tally != null; tally = tally.next) {
            counts.put(tally.peer.label, tally.count);
        }
        return counts;
    }

    private static final class Tally {
        final Target peer;
        final @Nullable Tally next;
        long count;
        private long released;
        private @Nullable ExchangeCell cell;

        Tally(Target peer, @Nullable Tally next) {
            this.peer = peer;
            this.next = next;
        }

        void release(Route route) {
            if (released < count) {
                if (cell == null || cell.route != route) {
                    cell = ExchangeCell.of(route, peer);
                }
                cell.add(count - released);
                released = count;
            }
        }
    }
}
