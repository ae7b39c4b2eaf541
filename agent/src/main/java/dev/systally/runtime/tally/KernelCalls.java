package dev.systally.runtime.tally;

import dev.systally.collector.term.Kind;
import dev.systally.runtime.count.Cell;
import dev.systally.runtime.count.Cells;
import dev.systally.runtime.count.Outcomes;
import dev.systally.runtime.count.SampledSite;
import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Target;
import dev.systally.runtime.label.Targets;
import dev.systally.runtime.request.Request;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** Turns the slots of a block into the cells of the ledger, and keeps the totals by the kernel's own numbers. */
public final class KernelCalls {
    private static final int FUTEX = 202;
    private static final int EXIT = 60;

    public static final int FUTEX_SLOT = Blocks.slotOf(FUTEX);

    // The end of a thread has no size, so it may be in either.
    static final int EXIT_SLOT = Blocks.slotOf(EXIT);
    static final int SMALL_EXIT_SLOT = EXIT;

    // A stub knows no descriptor, so these are all the targets that there are.
    private static final Target NATIVE = Targets.inLibc(Kind.NATIVE, "(native)");
    private static final Target SMALL_NATIVE = Targets.inLibc(Kind.NATIVE, "(native, small)");
    private static final Target SYSTEM = Targets.inLibc(Kind.SYSTEM, "");

    private final Syscall[] syscalls = new Syscall[Blocks.SLOTS];
    private final Target[] targets = new Target[Blocks.SLOTS];
    private final AtomicLongArray totals = new AtomicLongArray(Blocks.NUMBERS);

    /**
     * Says how to count one of the kernel's numbers. Each needs that before counting starts.
     *
     * @param sized whether its third argument is the most bytes that it may carry
     */
    public void define(int number, Syscall syscall, boolean io, boolean sized) {
        syscalls[Blocks.slotOf(number)] = syscall;
        targets[Blocks.slotOf(number)] = io ? NATIVE : SYSTEM;
        if (number < Blocks.SIZED) {
            syscalls[number] = syscall;
            targets[number] = sized ? SMALL_NATIVE : targets[Blocks.slotOf(number)];
        }
    }

    Syscall syscall(int slot) {
        return syscalls[slot];
    }

    boolean isIo(int slot) {
        return targets[slot] != SYSTEM;
    }

    /** Moves calls from a block to the totals. */
    void take(int block, int slot, long calls) {
        Blocks.take(block, slot, calls);
        totals.getAndAdd(Blocks.numberOf(slot), calls);
    }

    long total(int number) {
        return totals.get(number);
    }

    /**
     * Adds calls to a request's route, but not to its own count: its histogram stays one of what the hooks see, which does
     * not depend on scheduling. It takes no lock, since a carrier may be between two virtual threads.
     */
    void charge(@Nullable Request request, Route otherwise, int slot, long calls, @Nullable SampledSite site) {
        Route route = request == null ? otherwise : request.route();
        if (route != null) {
            Cell cell = Cells.of(route, targets[slot], syscalls[slot]);
            cell.add(Outcomes.DONE, calls);
            if (site != null) {
                cell.saw(site);
            }
        } else if (request != null) {
            request.holdMany(targets[slot], syscalls[slot], calls, site);
            request.held(0, false);
        }
    }
}
