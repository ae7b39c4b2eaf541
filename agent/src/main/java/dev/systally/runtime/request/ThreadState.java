package dev.systally.runtime.request;

import dev.systally.runtime.count.Cell;
import dev.systally.runtime.count.Lane;
import dev.systally.runtime.count.Lanes;
import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.jvm.Faults;
import dev.systally.runtime.label.Appender;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Target;
import java.lang.ref.WeakReference;
import java.util.Objects;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** What the hooks know of one thread. It goes with its thread, or soon after: see {@link BusyThreads}. */
public final class ThreadState {
    /** One call in this many is timed, on average. */
    private static final int TIMING_INTERVAL = 64;

    /** The same, once a thread has had {@link #TIMINGS_AT_FIRST} of them. A timed call costs as much as ten others. */
    private static final int LATER_TIMING_INTERVAL = 256;

    private static final int TIMINGS_AT_FIRST = 64;

    /** Timed calls that say nothing of a thread: in a crowd of short ones, some have one by chance. */
    private static final int BUSY_AFTER = 2;

    private static final int WINDOWS_OF_BUSY = 16;

    private static final ThreadLocal<ThreadState> CURRENT = new Local();

    private @Nullable Request request;

    /** What a client is doing on this thread, where that has a line. Whoever sets it puts the previous value back. */
    public @Nullable Errand errand;

    /** Tells it from nearly every other thread, and is never 0. Storing it needs no barrier, as a reference would. */
    public final int tag = System.identityHashCode(this) | 1;

    /** The appender that this thread is writing for. Whoever sets it puts the previous value back. */
    public @Nullable Appender appender;

    /** The appender whose event this thread is handling, for a framework that writes where that is not known. */
    public @Nullable Appender logging;

    /** Above 0 while the thread works for the agent. Such calls count under {@code (agent)} and are never batched. */
    public int agent;

    /** What the cures keep here, by their slots. Change it through {@link CureSlots#with}. */
    public @Nullable Object[] cures = CureSlots.EMPTY;

    /** What a cure has just answered on the fast path. */
    public long answer;

    /** Made once the thread has proved busy, which most virtual threads never do. */
    private @Nullable Lanes lanes;

    /** The lane of the last timed call. That was a random one, so this is likely the next call's too. */
    private @Nullable Lane likeliest;

    public int untilTimed;

    /** Set by the hooks from a timed write to a socket until the next call. */
    public @Nullable Object writePace;

    /** Set once it is among the {@link BusyThreads}. */
    long threadId = -1;

    @Nullable
    WeakReference<Thread> thread;

    private int timedCalls;
    private int windows;
    private int timings;
    private int random;
    /** The hooks keep their record of a call here. */
    public @Nullable Object call;

    /** For a call inside another, such as the fstat that begins a batch. */
    public @Nullable Object spareCall;

    /** The {@link ThreadObserver} keeps its account of the thread here. */
    public @Nullable Object tally;

    private ThreadState(boolean ofAgent) {
        agent = ofAgent ? 1 : 0;
        random = tag;
        untilTimed = 1 + (next() & (TIMING_INTERVAL - 1));
    }

    @ForceInline
    public static ThreadState current() {
        ThreadState busy = BusyThreads.find();
        return busy != null ? busy : fromLocal();
    }

    private static ThreadState fromLocal() {
        return Objects.requireNonNull(CURRENT.get());
    }

    /** The state for a new thread that is to work for a request, to be put into its {@link #local} before it starts. */
    public static ThreadState workingFor(Request request) {
        ThreadState state = new ThreadState(false);
        state.request = request;
        return state;
    }

    public static ThreadLocal<ThreadState> local() {
        return CURRENT;
    }

    /** The request that this thread is working for. */
    @ForceInline
    public @Nullable Request request() {
        return request;
    }

    /** The one place where a thread's request changes. Only that thread calls it, and puts the previous one back. */
    @ForceInline
    public void workFor(@Nullable Request next) {
        Request previous = request;
        request = next;
        ThreadObserver observer = ThreadObserver.current;
        if (observer != null) {
            try {
                observer.switched(this, previous);
            } catch (VirtualMachineError e) {
                // The caller must get to putting the previous one back.
                Faults.RING[Faults.count++ & Faults.MASK] = e;
            }
        }
    }

    /** The hooks count one call that this thread makes. With {@code count=all}, that keeps libc's count of it out. */
    @ForceInline
    public void counted(Syscall syscall) {
        ThreadObserver observer = ThreadObserver.current;
        if (observer != null) {
            observer.counted(this, syscall);
        }
    }

    /**
     * Returns how many calls the one that is timed now stands for. The steps are random, since a fixed one could fall into
     * time with the application's loop.
     */
    public int restartTiming() {
        int weight = timingInterval();
        timings = Math.min(timings + 1, TIMINGS_AT_FIRST);
        untilTimed = 1 + (next() >>> 1) % (2 * timingInterval() - 1);
        return weight;
    }

    private int timingInterval() {
        return timings < TIMINGS_AT_FIRST ? TIMING_INTERVAL : LATER_TIMING_INTERVAL;
    }

    /** Null if the route is, or if this thread has no such lane. */
    @ForceInline
    public @Nullable Lane lane(@Nullable Route route, Target target, Syscall syscall) {
        Lane guess = likeliest;
        if (guess != null && guess.isFor(route, target, syscall)) {
            return guess;
        }
        return lanes == null ? null : lanes.find(route, target, syscall);
    }

    public void takeLane(Cell cell) {
        if (lanes == null) {
            lanes = new Lanes();
        }
        // It may be the lane that is given up, and a stack overflow may cut that short.
        likeliest = null;
        likeliest = lanes.take(cell);
        if (timedCalls < BUSY_AFTER) {
            timedCalls++;
        } else {
            BusyThreads.add(this);
        }
    }

    /** Calls that a cure answers are never timed, so a thread that makes no others proves busy by this. */
    public void filledWindow() {
        if (++windows > WINDOWS_OF_BUSY) {
            BusyThreads.add(this);
        }
    }

    private int next() {
        random ^= random << 13;
        random ^= random >>> 17;
        random ^= random << 5;
        return random;
    }

    private static final class Local extends ThreadLocal<ThreadState> {
        @Override
        protected ThreadState initialValue() {
            return new ThreadState(Thread.currentThread().getName().startsWith("systally-"));
        }
    }
}
