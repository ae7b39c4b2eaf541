package dev.systally.runtime.tally;

import dev.systally.runtime.count.SampledSite;
import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.request.Request;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The account of one kernel thread. Its block holds every call that it has made, and the hooks have counted some of
 * those already, with their targets. To settle is to take the block's counts, and add the rest to the thread's request.
 *
 * <p>The thread settles whenever its request changes. One of the agent's sweeps all threads at an interval, for those
 * that keep to one request or have none. Neither waits for the other: whoever comes second leaves the work to the first.
 */
public final class Tally {
    /**
     * A hand-off through a pool takes three futex calls: the waker's wake, and the worker's wait and unlock. Either may
     * also wait for the queue's lock, at three more. Any beyond those were the thread's own doing.
     */
    private static final int MOST_IN_A_HAND_OFF = 9;

    private static final AtomicIntegerFieldUpdater<Tally> SETTLING =
            AtomicIntegerFieldUpdater.newUpdater(Tally.class, "settling");
    private static final AtomicIntegerFieldUpdater<Tally> HANDING_OFF =
            AtomicIntegerFieldUpdater.newUpdater(Tally.class, "handingOff");

    public final int block;

    /** What it has been doing lately, for the sampling of stacks. */
    public final Activity activity = new Activity();

    /** The Java thread that runs here, once it has passed a hook or a probe. A carrier's is its virtual thread. */
    public volatile @Nullable Thread thread;

    /** Where its calls go while it has no request. Null until the thread has been recognised, and then never again. */
    public volatile @Nullable Route idleRoute;

    final KernelCalls calls;

    /** For each syscall that the hooks know, how often they have counted it here. Only the thread itself writes it. */
    private final int[] counted = new int[Syscall.HOOKED];

    /** How many of those have been set against calls in the block. Both may wrap around. */
    private final int[] matched = new int[Syscall.HOOKED];

    private volatile @Nullable Request request;

    /** The same, but it stays after the thread has left it, until the next sweep. */
    private volatile @Nullable Request latest;

    /** How many native calls are in progress whose syscalls the hooks have yet to count. Only the thread writes it. */
    private volatile int openCalls;

    /** Futex calls that led up to the next request. */
    private volatile int handingOff;

    /** 1 while a thread settles. It is given up by a plain store, for which even a full stack has room. */
    @SuppressWarnings("UnusedVariable") // SETTLING reads it.
    private volatile int settling;

    /** Whether the thread has made its last call, and whether the last sweep left calls in the block. */
    boolean ended;

    boolean leftSome;

    /** False for a poller, and for any other thread that only ever hands work on. */
    private boolean hasServed;

    // What the thread knew when it began to wake another.
    private long futexesBeforeWaking;
    private @Nullable Request sleepersLast;

    Tally(int block, KernelCalls calls) {
        this.block = block;
        this.calls = calls;
    }

    public @Nullable Request request() {
        return request;
    }

    // What the thread itself calls.

    /** Says whose the calls in the block are, when the thread is first seen from Java. */
    void adopt(Thread owner, @Nullable Request itsRequest) {
        thread = owner;
        request = itsRequest;
    }

    /** All calls up to here were for the request that it had. */
    public void switchTo(@Nullable Request next) {
        // A stack overflow, or a virtual thread's move to another carrier, may have left one open.
        if (openCalls != 0) {
            openCalls = 0;
        }
        if (next == request || block == Blocks.SHARED) {
            return;
        }
        settle();
        request = next;
        activity.restart();
        if (next != null) {
            hasServed = true;
            latest = next;
            chargeHandOff(next);
        }
    }

    void entering() {
        int open = openCalls;
        if (open == 0) {
            settle();
        }
        openCalls = open + 1;
    }

    void left() {
        int open = openCalls;
        openCalls = Math.max(0, open - 1);
    }

    void counted(Syscall syscall) {
        counted[syscall.index()]++;
    }

    private void settle() {
        if (SETTLING.compareAndSet(this, 0, 1)) {
            try {
                takeAll(false, 0);
                // A count that was worked out may have had no call behind it. It must not hide a later one.
                System.arraycopy(counted, 0, matched, 0, counted.length);
            } finally {
                settling = 0;
            }
        }
    }

    /** Before it wakes another thread. Returns whether to call {@link #woke}: a request pays for its own wake-ups. */
    public boolean waking(Tally sleeper) {
        if (request != null || idleRoute == Route.AGENT) {
            return false;
        }
        futexesBeforeWaking = hasServed ? Blocks.inSlot(block, KernelCalls.FUTEX_SLOT) : 0;
        sleepersLast = sleeper.request == null ? sleeper.latest : null;
        return true;
    }

    /** Gives the wake-up to the request that the other thread was waiting in, has begun since, or begins next. */
    public void woke(Tally sleeper) {
        Request last = sleepersLast;
        sleepersLast = null;
        long futexes = takeWakeUp();
        Request woken = sleeper.latest;
        if (woken == last) {
            charge(null, KernelCalls.FUTEX_SLOT, sleeper.keep(futexes));
        } else {
            charge(woken, KernelCalls.FUTEX_SLOT, futexes);
        }
    }

    /** A thread that serves no request itself also passes on what led up to the wake-up. */
    private long takeWakeUp() {
        if (!SETTLING.compareAndSet(this, 0, 1)) {
            return 0;
        }
        try {
            long made = Blocks.inSlot(block, KernelCalls.FUTEX_SLOT) - futexesBeforeWaking;
            long taken = Math.max(0, Math.min(made, MOST_IN_A_HAND_OFF));
            if (taken > 0) {
                calls.take(block, KernelCalls.FUTEX_SLOT, taken);
            }
            return hasServed || handingOff == 0 ? taken : taken + HANDING_OFF.getAndSet(this, 0);
        } finally {
            settling = 0;
        }
    }

    // What one of the agent's threads calls.

    /** Settles for the thread, but leaves so many of the latest calls of each syscall that the hooks may yet count. */
    public void sweep(int margin) {
        if (SETTLING.compareAndSet(this, 0, 1)) {
            try {
                leftSome = false;
                takeAll(true, margin);
                if (request == null) {
                    latest = null;
                }
            } finally {
                settling = 0;
            }
        }
    }

    /** Settles in the place of a thread that has ended. */
    void finish() {
        settle();
        giveUpHandOff();
    }

    /** No request will come. */
    void giveUpHandOff() {
        chargeHandOff(null);
    }

    void letGo() {
        thread = null;
        request = null;
        latest = null;
    }

    /** Gives a sampled line to the counts of one slot. */
    public void saw(@Nullable Request during, int slot, SampledSite site) {
        calls.charge(during, routeWhenIdle(), slot, 0, site);
    }

    // Settling.

    private void takeAll(boolean sweeping, int margin) {
        Request payer = request;
        for (int first = 0; first < Blocks.GROUPS; first += Long.BYTES) {
            for (long marks = Blocks.takeMarks(block, first); marks != 0; marks &= marks - 1) {
                int group = first + Long.numberOfTrailingZeros(marks) / Byte.SIZE;
                for (int slot = group << Blocks.GROUP_BITS; slot < (group + 1) << Blocks.GROUP_BITS; slot++) {
                    long made = Blocks.inSlot(block, slot);
                    if (made > 0) {
                        take(payer, slot, sweeping ? sweepable(slot, made, margin) : made);
                    }
                }
            }
        }
    }

    /** The block was read first. So if no native call is open now, the hooks have counted all that they will of those. */
    private long sweepable(int slot, long made, int margin) {
        long stay = !calls.syscall(slot).isHooked() ? 0 : openCalls > 0 ? made : margin;
        if (stay > 0) {
            Blocks.mark(block, slot);
            leftSome = true;
        }
        return made - stay;
    }

    private void take(@Nullable Request payer, int slot, long made) {
        calls.take(block, slot, made);
        ended |= slot == KernelCalls.EXIT_SLOT || slot == KernelCalls.SMALL_EXIT_SLOT;
        long rest = made - match(calls.syscall(slot), made);
        if (payer == null && slot == KernelCalls.FUTEX_SLOT) {
            rest = keep(rest);
        }
        if (rest > 0) {
            activity.note(slot, rest, calls.isIo(slot), payer != null);
            charge(payer, slot, rest);
        }
    }

    /** How many of these calls the hooks have counted. Small calls come first, so that none is called small wrongly. */
    private long match(Syscall syscall, long made) {
        if (!syscall.isHooked()) {
            return 0;
        }
        if (block == Blocks.SHARED) {
            // Its threads cannot be told apart, and a call had better be missed than be counted twice.
            return made;
        }
        int found = (int) Math.min(made, counted[syscall.index()] - matched[syscall.index()]);
        matched[syscall.index()] += found;
        return found;
    }

    /** Keeps futex calls for the thread's next request, and returns those for which there is no room. */
    private long keep(long futexes) {
        boolean mayServe = thread != null && routeWhenIdle() == Route.BACKGROUND;
        int kept = mayServe ? (int) Math.min(futexes, MOST_IN_A_HAND_OFF - handingOff) : 0;
        if (kept <= 0) {
            return futexes;
        }
        HANDING_OFF.getAndAdd(this, kept);
        return futexes - kept;
    }

    private void chargeHandOff(@Nullable Request payer) {
        if (handingOff != 0) {
            charge(payer, KernelCalls.FUTEX_SLOT, HANDING_OFF.getAndSet(this, 0));
        }
    }

    private void charge(@Nullable Request payer, int slot, long made) {
        if (made > 0) {
            calls.charge(payer, routeWhenIdle(), slot, made, null);
        }
    }

    private Route routeWhenIdle() {
        Route known = idleRoute;
        return known == null ? Route.BACKGROUND : known;
    }
}
