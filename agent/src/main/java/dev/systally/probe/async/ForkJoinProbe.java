package dev.systally.probe.async;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Probe;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.request.Request;
import dev.systally.weave.Point;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/** ForkJoinPool, and so parallel streams. The pool that schedules virtual threads is left alone. */
public final class ForkJoinProbe extends Probe {
    private static final String POOL = "java/util/concurrent/ForkJoinPool";
    private static final String TASK = "java/util/concurrent/ForkJoinTask";

    @Override
    protected void setUp(Options options) {
        Tasks.prepare();
        tap(new Fork(), Point.method(TASK, "fork"));
        tap(new Submit(), Point.method(POOL, "externalSubmit", 0), Point.method(POOL, "poolSubmit(Z", 1));
        tapIfPresent(new Schedule(), Point.method(POOL, "scheduleDelayedTask", 0));
        tap(new SwitchingAdvice.ToTask(), Point.method(TASK, "doExec"));
        // A thread that waits in one of these runs other tasks meanwhile, which may be for no request.
        tapIfPresent(
                new SwitchingAdvice.ToNone(),
                Point.method(POOL, "awaitJoin"),
                Point.method(POOL, "helpJoin"),
                Point.method(POOL, "helpQuiescePool"),
                Point.method(POOL, "awaitQuiescence"),
                Point.method(POOL + "$WorkQueue", "helpAsyncBlocker"));
    }

    /** Asked before anything else: that pool is called while a thread is half mounted. */
    private static boolean schedulesVirtualThreads(@Nullable Object pool) {
        Object factory = pool == null ? null : ((ForkJoinPool) pool).getFactory();
        return factory != null && factory.getClass().getName().startsWith("java.lang.VirtualThread");
    }

    private static final class Fork extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object task, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            Tasks.handOver(task);
            return null;
        }
    }

    private static final class Submit extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object pool, @Nullable Object task, @Nullable Object b, @Nullable Object c) {
            if (!schedulesVirtualThreads(pool)) {
                Tasks.handOver(task);
            }
            return null;
        }
    }

    /** From JDK 25 the pool is a scheduled executor too. */
    private static final class Schedule extends Advice {
        private static final Long ONCE = 0L;

        private final Members.FieldReader period = Members.field("nextDelay");

        @Override
        public @Nullable Object enter(
                @Nullable Object pool, @Nullable Object task, @Nullable Object b, @Nullable Object c)
                throws IllegalAccessException {
            Request request = schedulesVirtualThreads(pool) ? null : Tasks.current();
            if (request != null && task != null && ONCE.equals(period.of(task))) {
                Tasks.handOverTimer(task, request);
            }
            return null;
        }
    }
}
