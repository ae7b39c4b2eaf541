package dev.systally.probe.tally;

import dev.systally.config.Options;
import dev.systally.probe.Probe;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.request.ThreadObserver;
import dev.systally.runtime.request.ThreadState;
import dev.systally.runtime.tally.Tallies;
import dev.systally.runtime.tally.Tally;
import dev.systally.weave.Point;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells the tallies what no hook does. It taps classes that every JVM has loaded, so it goes in after the start. */
public final class TallyProbe extends Probe {
    private final Tallies tallies = (Tallies) Objects.requireNonNull(ThreadObserver.current);
    private final ThreadStates states = new ThreadStates();

    public TallyProbe() throws ReflectiveOperationException {}

    @Override
    protected void setUp(Options options) {
        // The JVM loads a class when code first asks for it, which the advice below must never do.
        tallies.knownOf(Objects.requireNonNullElse(states.of(Thread.currentThread()), ThreadState.current()));

        tap(new Start(), Point.method("java/lang/Thread", "run"));
        tap(
                new Wake(),
                Point.method("java/util/concurrent/locks/LockSupport", "unpark", 0),
                Point.call("java/util/concurrent/ForkJoinPool", "*", "unpark(Ljava/lang/Object;", 0));
        if (Runtime.version().feature() >= 21) {
            tap(new Turn(), Point.method("java/lang/VirtualThread", "runContinuation"));
        }
    }

    /** A thread that was started for a request may never pass a hook. */
    private final class Start extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object thread, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            tallies.of(ThreadState.current());
            return null;
        }
    }

    /** A poller wakes a worker before any request has begun. Every pool does that through these. */
    private final class Wake extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object thread, @Nullable Object b, @Nullable Object c) {
            ThreadState state = states.of(thread);
            Tally sleeper = state == null ? null : tallies.knownOf(state);
            return sleeper != null && tallies.ofThisThread().waking(sleeper) ? sleeper : null;
        }

        @Override
        public void exit(Object sleeper, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown) {
            tallies.ofThisThread().woke((Tally) sleeper);
        }
    }

    /** A virtual thread's turn on a carrier. Both ends run as the carrier. */
    private final class Turn extends Advice {
        @Override
        public Object enter(@Nullable Object virtual, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            Tally carrier = tallies.of(ThreadState.current());
            ThreadState state = states.of(virtual);
            carrier.switchTo(state == null ? null : state.request());
            carrier.thread = (Thread) virtual;
            return carrier;
        }

        @Override
        public void exit(
                Object carrier, @Nullable Object virtual, @Nullable Object result, @Nullable Throwable thrown) {
            ((Tally) carrier).switchTo(null);
            ((Tally) carrier).thread = Thread.currentThread();
        }
    }
}
