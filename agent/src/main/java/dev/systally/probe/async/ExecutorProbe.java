package dev.systally.probe.async;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Probe;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import dev.systally.weave.Point;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * ThreadPoolExecutor and its scheduled kind, on which Spring's pools and Reactor's schedulers are built. Tasks are not
 * wrapped, so the application finds its own objects in queues and handlers.
 *
 * <p>A worker's loop keeps its old code after an attach. So the taps are in what the loop calls, not around the task.
 */
public final class ExecutorProbe extends Probe {
    private static final String POOL = "java/util/concurrent/ThreadPoolExecutor";

    @Override
    protected void setUp(Options options) {
        Tasks.prepare();
        tap(new Execute(), Point.method(POOL, "execute", 0));
        tap(new Schedule(), Point.method("java/util/concurrent/ScheduledThreadPoolExecutor", "delayedExecute", 0));
        tap(new Reject(), Point.method(POOL, "reject", 0));
        tap(new FirstTask(), Point.method(POOL, "runWorker", 0));
        tap(new NextTask(), Point.method(POOL, "getTask"));
        // A worker that was idle at an attach is still inside the old getTask. These two catch the task it gets.
        tap(new BeforeTask(), Point.method(POOL, "beforeExecute", 1));
        tap(new SwitchingAdvice.ToTask(), Point.method("java/util/concurrent/FutureTask", "run"));
        // Spring runs a cron job as a chain of single tasks.
        tapIfPresent(
                new SwitchingAdvice.ToNone(),
                Point.method("org/springframework/scheduling/concurrent/ReschedulingRunnable", "schedule"));
    }

    private static final class Execute extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object pool, @Nullable Object task, @Nullable Object b, @Nullable Object c) {
            if (Tasks.current() != null && !EventLoops.includes(task)) {
                Tasks.handOver(task);
            }
            return null;
        }
    }

    private static final class Schedule extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object pool, @Nullable Object task, @Nullable Object b, @Nullable Object c) {
            Request request = Tasks.current();
            if (request == null || task == null || ((RunnableScheduledFuture<?>) task).isPeriodic()) {
                return null;
            }
            if (((RunnableScheduledFuture<?>) task).getDelay(TimeUnit.NANOSECONDS) > 0) {
                Tasks.handOverTimer(task, request);
            } else {
                Tasks.handOver(task);
            }
            return null;
        }
    }

    private static final class Reject extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object pool, @Nullable Object task, @Nullable Object b, @Nullable Object c) {
            if (Tasks.current() != null) {
                Tasks.take(task);
            }
            return null;
        }
    }

    private static final class FirstTask extends Advice {
        private final Members.FieldReader firstTask = Members.field("firstTask");

        @Override
        public @Nullable Object enter(
                @Nullable Object pool, @Nullable Object worker, @Nullable Object b, @Nullable Object c)
                throws IllegalAccessException {
            ThreadState.current().workFor(Tasks.noneWaits() ? null : Tasks.take(firstTask.of(worker)));
            return null;
        }
    }

    private static final class NextTask extends Advice {
        @Override
        public Object enter(@Nullable Object pool, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            ThreadState thread = ThreadState.current();
            thread.workFor(null);
            return thread;
        }

        @Override
        public void exit(Object thread, @Nullable Object pool, @Nullable Object task, @Nullable Throwable thrown) {
            // After a detach nothing would take the request away again.
            if (!stopped) {
                ((ThreadState) thread).workFor(Tasks.takeOldest(task));
            }
        }
    }

    private static final class BeforeTask extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object pool, @Nullable Object task, @Nullable Object b, @Nullable Object c) {
            if (!Tasks.noneWaits()) {
                ThreadState thread = ThreadState.current();
                if (thread.request() == null) {
                    thread.workFor(Tasks.take(task));
                }
            }
            return null;
        }
    }
}
