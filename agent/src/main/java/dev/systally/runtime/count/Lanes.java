package dev.systally.runtime.count;

import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Target;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * The lanes that one thread holds, in the cells that it uses most. Each cell has two places, so that two busy ones with
 * the same hash do not keep driving each other out.
 */
public final class Lanes {
    private static final int BITS = 5;

    private final @Nullable Lane[] held = new Lane[1 << BITS];
    private final WeakReference<Lanes> self = new WeakReference<>(this);
    private int evictions;

    /** Null if the route is, or if this thread has no such lane. */
    public @Nullable Lane find(@Nullable Route route, Target target, Syscall syscall) {
        if (route == null) {
            return null;
        }
        int place = placeOf(route, target, syscall);
        Lane lane = held[place];
        if (lane == null || !lane.isFor(route, target, syscall)) {
            lane = held[place ^ 1];
        }
        return lane != null && lane.isFor(route, target, syscall) ? lane : null;
    }

    private static int placeOf(Route route, Target target, Syscall syscall) {
        return Cells.hash(route.hash, target, syscall) >>> (32 - BITS);
    }

    /** Takes a lane in the cell, if one can be had, and gives up the one that was in its place. Returns the place's lane. */
    public @Nullable Lane take(Cell cell) {
        int place = placeFor(cell);
        Lane old = held[place];
        Lane taken = old != null && old.cell == cell ? null : cell.claim(self);
        if (taken != null) {
            held[place] = taken;
            if (old != null) {
                old.release();
            }
        }
        return held[place];
    }

    private int placeFor(Cell cell) {
        int place = placeOf(cell.route, cell.target, cell.syscall);
        Lane first = held[place];
        Lane second = held[place ^ 1];
        if (second != null && second.cell == cell) {
            return place ^ 1;
        } else if (first == null || first.cell == cell) {
            return place;
        }
        return second == null ? place ^ 1 : place ^ (evictions++ & 1);
    }
}
