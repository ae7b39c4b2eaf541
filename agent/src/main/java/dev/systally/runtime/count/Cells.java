package dev.systally.runtime.count;

import dev.systally.collector.term.Kind;
import dev.systally.runtime.label.Appender;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Routes;
import dev.systally.runtime.label.Target;
import dev.systally.runtime.label.Targets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Every cell, in a table of fixed size that is read without a lock. When it fills, labels fold; no call is dropped. */
public final class Cells {
    private static final int BITS = 15;
    private static final int FOLD_TARGETS_AT = 8_000;
    private static final int FOLD_ROUTES_AT = 12_000;

    /** Fewer calls than this raise no finding, and are not worth a walk through the table. */
    private static final int HEAVY_REQUEST = 50;

    private static final AtomicReferenceArray<@Nullable Cell> TABLE = new AtomicReferenceArray<>(1 << BITS);
    private static final AtomicInteger SIZE = new AtomicInteger();

    private Cells() {}

    public static Cell of(Route route, Target target, Syscall syscall) {
        for (int i = hash(route.hash, target, syscall) >>> (32 - BITS); ; i = (i + 1) & ((1 << BITS) - 1)) {
            Cell cell = TABLE.get(i);
            if (cell == null) {
                return add(i, route, target, syscall);
            }
            if (cell.route == route && cell.target == target && cell.syscall == syscall) {
                return cell;
            }
        }
    }

    /** Its high bits are the well-mixed ones. */
    static int hash(int route, Target target, Syscall syscall) {
        return ((route ^ target.hash) + syscall.index()) * 0x9E3779B1;
    }

    private static Cell add(int free, Route route, Target target, Syscall syscall) {
        if (route instanceof PrivateCells) {
            return ((PrivateCells) route).cell(target, syscall);
        }
        int size = SIZE.get();
        Target other = Targets.other(target.kind);
        if (size >= FOLD_ROUTES_AT && (route != Route.OVERFLOW || target != other)) {
            return target != other ? of(route, other, syscall) : of(Route.OVERFLOW, other, syscall);
        }
        // A log's target stays as long as it can, since it also names the appender.
        if (size >= FOLD_TARGETS_AT && target != other && target.kind != Kind.LOG) {
            return of(route, other, syscall);
        }
        Cell cell = new Cell(route, target, syscall, null);
        if (!TABLE.compareAndSet(free, null, cell)) {
            return of(route, target, syscall);
        }
        SIZE.incrementAndGet();
        return cell;
    }

    public static List<Cell> all() {
        List<Cell> cells = new ArrayList<>(SIZE.get());
        for (int i = 0; i < TABLE.length(); i++) {
            Cell cell = TABLE.get(i);
            if (cell != null) {
                cells.add(cell);
            }
        }
        return cells;
    }

    /**
     * Follows the end of a route's first request, which may have loaded what the others use. Its calls cannot be told from
     * those of requests that ran beside it, so nothing is noted unless it made most of them.
     */
    public static void noteFirstRequest(Route route, long syscalls) {
        if (syscalls < HEAVY_REQUEST) {
            return;
        }
        List<Cell> ofRoute = new ArrayList<>();
        long calls = 0;
        for (Cell cell : all()) {
            if (cell.route == route) {
                ofRoute.add(cell);
                calls += Outcomes.calls(cell.read());
            }
        }
        if (syscalls * 4 >= calls * 3) {
            for (Cell cell : ofRoute) {
                cell.add(Outcomes.BY_FIRST, Outcomes.calls(cell.read()));
            }
        }
    }

    /** Forgets all counts, and the routes, targets and appenders that they were kept under. */
    public static void reset() {
        if (SIZE.getAndSet(0) > 0) {
            for (int i = 0; i < TABLE.length(); i++) {
                Cell cell = TABLE.get(i);
                if (cell != null) {
                    cell.retire();
                    TABLE.set(i, null);
                }
            }
        }
        Cell.reset();
        Routes.reset();
        Targets.reset();
        Appender.reset();
        SamplePace.reset();
    }
}
