package dev.systally.runtime.exchange;

import dev.systally.runtime.count.SampledSite;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Target;
import dev.systally.runtime.label.Targets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The exchanges of one route with one peer. When the table of cells fills, labels fold; no exchange is dropped. */
public final class ExchangeCell {
    private static final int BITS = 12;
    private static final int FOLD_PEERS_AT = 1500;
    private static final int FOLD_ROUTES_AT = 2000;
    private static final int MOST_LINES = 12;

    private static final AtomicReferenceArray<@Nullable ExchangeCell> TABLE = new AtomicReferenceArray<>(1 << BITS);
    private static final AtomicInteger SIZE = new AtomicInteger();

    public final Route route;
    public final Target peer;

    /** For one of a {@link PrivateRoute}: the cell that gets all that this one does. */
    private final @Nullable ExchangeCell mirror;

    private final AtomicLong exchanges = new AtomicLong();
    private final List<Line> lines = new ArrayList<>(0);
    private long samples;

    ExchangeCell(Route route, Target peer, @Nullable ExchangeCell mirror) {
        this.mirror = mirror;
        this.route = route;
        this.peer = peer;
    }

    public static ExchangeCell of(Route route, Target peer) {
        for (int i = ((route.hash ^ peer.hash) * 0x9E3779B1) >>> (32 - BITS); ; i = (i + 1) & ((1 << BITS) - 1)) {
            ExchangeCell cell = TABLE.get(i);
            if (cell == null) {
                return add(i, route, peer);
            }
            if (cell.route == route && cell.peer == peer) {
                return cell;
            }
        }
    }

    private static ExchangeCell add(int free, Route route, Target peer) {
        if (route instanceof PrivateRoute) {
            return ((PrivateRoute) route).exchanges(peer);
        }
        Target other = Targets.other(peer.kind);
        if (SIZE.get() >= FOLD_PEERS_AT && peer != other) {
            return of(route, other);
        }
        if (SIZE.get() >= FOLD_ROUTES_AT && route != Route.OVERFLOW) {
            return of(Route.OVERFLOW, peer);
        }
        if (TABLE.compareAndSet(free, null, new ExchangeCell(route, peer, null))) {
            SIZE.incrementAndGet();
        }
        return of(route, peer);
    }

    public static List<ExchangeCell> all() {
        List<ExchangeCell> cells = new ArrayList<>();
        for (int i = 0; i < TABLE.length(); i++) {
            ExchangeCell cell = TABLE.get(i);
            if (cell != null) {
                cells.add(cell);
            }
        }
        return cells;
    }

    /** Forgets all counts. */
    public static void reset() {
        if (SIZE.getAndSet(0) > 0) {
            for (int i = 0; i < TABLE.length(); i++) {
                TABLE.set(i, null);
            }
        }
        TracePace.reset();
    }

    public void add(long more) {
        exchanges.getAndAdd(more);
        if (mirror != null) {
            mirror.add(more);
        }
    }

    public long exchanges() {
        return exchanges.get();
    }

    /** Adds what a trace saw at one line. When the list is full, the line with the least to tell makes room. */
    public synchronized void saw(SampledSite site, long sampled, long repeats) {
        if (mirror != null) {
            mirror.saw(site, sampled, repeats);
        }
        samples += sampled;
        int least = 0;
        for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            if (line.site.frame.equals(site.frame)) {
                // One line may have many callers, and the one that loops is the one to show.
                SampledSite shown = line.repeats < repeats ? site : line.site;
                lines.set(i, new Line(shown, line.samples + sampled, line.repeats + repeats));
                return;
            }
            least = line.weight() < lines.get(least).weight() ? i : least;
        }
        if (lines.size() == MOST_LINES) {
            lines.remove(least);
        }
        lines.add(new Line(site, sampled, repeats));
    }

    public synchronized List<Line> lines() {
        return new ArrayList<>(lines);
    }

    /** The samples of all lines, with those that made room for others. */
    public synchronized long samples() {
        return samples;
    }

    /** A line that began exchanges. Each sample weighs as many exchanges as it stands for. */
    public static final class Line {
        public final SampledSite site;
        public final long samples;

        /** The samples that were a later turn of a loop. */
        public final long repeats;

        private Line(SampledSite site, long samples, long repeats) {
            this.site = site;
            this.samples = samples;
            this.repeats = repeats;
        }

        private long weight() {
            return samples + repeats;
        }
    }
}
