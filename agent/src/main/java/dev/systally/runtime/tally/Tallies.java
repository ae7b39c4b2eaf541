package dev.systally.runtime.tally;

import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadObserver;
import dev.systally.runtime.request.ThreadState;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The {@link Tally} of each thread, for one run of the agent. It passes on to them what the hooks do. */
public final class Tallies extends ThreadObserver {
    /** In the state of a virtual thread, whose tally is that of whichever carrier it is on. */
    private static final Object VIRTUAL = new Object();

    private final AtomicReferenceArray<@Nullable Tally> byBlock = new AtomicReferenceArray<>(Blocks.COUNT);
    private final KernelCalls calls;

    /** Starts from zero, whatever an earlier run left in the blocks. */
    public Tallies(KernelCalls calls) {
        this.calls = calls;
        for (int block = Blocks.nextTaken(1); block < Blocks.COUNT; block = Blocks.nextTaken(block + 1)) {
            for (int slot = 0; slot < Blocks.SLOTS; slot++) {
                long stale = Blocks.inSlot(block, slot);
                if (stale != 0) {
                    Blocks.take(block, slot, stale);
                }
            }
        }
    }

    /** It touches no thread local, so it is safe while a virtual thread is half mounted. */
    public Tally ofThisThread() {
        return at(Blocks.ofThisThread());
    }

    /** The same, quicker, from this thread's own state. */
    public Tally of(ThreadState thread) {
        Tally known = knownOf(thread);
        return known != null ? known : adopt(thread, thread.request());
    }

    /** The tally of any platform thread that has been seen from Java. */
    public @Nullable Tally knownOf(ThreadState thread) {
        Object known = thread.tally;
        return known instanceof Tally && ((Tally) known).calls == calls ? (Tally) known : null;
    }

    private Tally adopt(ThreadState state, @Nullable Request request) {
        Tally tally = ofThisThread();
        if (state.tally == VIRTUAL || tally.block == Blocks.SHARED) {
            return tally;
        }
        Thread thread = Thread.currentThread();
        if (thread.getClass().getName().equals("java.lang.VirtualThread")) {
            state.tally = VIRTUAL;
        } else {
            state.tally = tally;
            tally.adopt(thread, request);
            if (thread.getName().startsWith("systally-")) {
                tally.idleRoute = Route.AGENT;
            }
        }
        return tally;
    }

    private Tally at(int block) {
        Tally tally = byBlock.get(block);
        while (tally == null) {
            byBlock.compareAndSet(block, null, new Tally(block, calls));
            tally = byBlock.get(block);
        }
        return tally;
    }

    @Override
    public void switched(ThreadState thread, @Nullable Request previous) {
        Tally known = knownOf(thread);
        (known != null ? known : adopt(thread, previous)).switchTo(thread.request());
    }

    @Override
    public void entering(ThreadState thread) {
        of(thread).entering();
    }

    @Override
    public void left(ThreadState thread) {
        of(thread).left();
    }

    @Override
    public void counted(ThreadState thread, Syscall syscall) {
        of(thread).counted(syscall);
    }

    @Override
    public void bypassing(int number) {
        Blocks.count(Blocks.ofThisThread(), number);
    }

    // The rest is for the agent's threads, one at a time.

    /** One for each block that is taken. */
    public List<Tally> all() {
        List<Tally> all = new ArrayList<>();
        for (int block = Blocks.nextTaken(1); block < Blocks.COUNT; block = Blocks.nextTaken(block + 1)) {
            all.add(at(block));
        }
        return all;
    }

    /** Sweeps one, and frees its block if its thread has ended. A thread that is {@code gone} ended out of sight. */
    public void sweep(Tally tally, int margin, boolean gone) {
        tally.sweep(margin);
        if ((gone || tally.ended) && tally.block != Blocks.SHARED) {
            tally.finish();
            byBlock.set(tally.block, null);
            Blocks.free(tally.block);
        }
    }

    /** Counts what was kept for requests that will not come. */
    public void giveUpHandOffs() {
        for (Tally tally : all()) {
            tally.giveUpHandOff();
        }
    }

    /** At the end of the run. The state of each thread still points to its tally, which must keep nothing alive. */
    public void letGo() {
        for (Tally tally : all()) {
            tally.letGo();
        }
    }

    /** Every call that libc has made, by its number, as of the last sweep. */
    public long[] totals() {
        long[] totals = new long[Blocks.NUMBERS];
        for (int number = 0; number < totals.length; number++) {
            totals[number] = calls.total(number);
        }
        for (Tally tally : all()) {
            for (int number = 0; tally.leftSome && number < totals.length; number++) {
                totals[number] += Blocks.peek(tally.block, number);
            }
        }
        return totals;
    }
}
