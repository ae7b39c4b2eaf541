package dev.systally.runtime.count;

import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Target;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a route for one request that a test watches. Its cells are in no table and go with it. Each passes what it
 * counts on to the shared route's, so that the metrics and the report are the same as with no test.
 */
public abstract class PrivateCells extends Route {
    /** Null for a copy that only adds up others. */
    protected final @Nullable Route shared;

    private final List<Cell> cells = new ArrayList<>();

    protected PrivateCells(Route like, boolean passesOn) {
        super(like);
        shared = passesOn ? like : null;
    }

    public final synchronized Cell cell(Target target, Syscall syscall) {
        for (int i = 0; i < cells.size(); i++) {
            if (cells.get(i).target == target && cells.get(i).syscall == syscall) {
                return cells.get(i);
            }
        }
        Cell cell = new Cell(this, target, syscall, shared == null ? null : Cells.of(shared, target, syscall));
        cells.add(cell);
        return cell;
    }

    public final synchronized List<Cell> cells() {
        return new ArrayList<>(cells);
    }

    @Override
    public final boolean observe(long syscalls, int finished) {
        if (shared != null && shared != BACKGROUND) {
            shared.observe(syscalls, finished);
        }
        return false;
    }
}
