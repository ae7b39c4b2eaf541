package dev.systally.probe.async;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Probe;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/**
 * Threads that are made for one task: virtual threads, and those of a thread-per-task executor. The request is put into
 * the new thread's own state before it starts. So no advice runs when it mounts, and nothing is left when it ends.
 */
public final class TaskThreadProbe extends Probe {
    private static final String PER_TASK = "java/util/concurrent/ThreadPerTaskExecutor";

    private final Members.MethodCaller createMap = Members.method("createMap", Thread.class, Object.class);

    @Override
    protected void setUp(Options options) {
        Tasks.prepare();
        if (Runtime.version().feature() >= 21) {
            // VirtualThread itself is loaded by every JVM, so a tap there would slow every start.
            tap(new Virtual(), Point.method("java/lang/VirtualThread$VThreadContinuation", "<init>", 0, 1));
        }
        tapIfPresent(new UnlessLoop(), Point.method(PER_TASK, "execute", 0));
        tapIfPresent(
                new Start(),
                Point.method(PER_TASK, "start(Ljava/lang/Thread;", 0),
                Point.call("org/springframework/core/task/SimpleAsyncTaskExecutor", "doExecute", "start()"));
    }

    /** A thread that has not started has no thread locals to lose. */
    private void give(Object thread, Request request) throws ReflectiveOperationException {
        Request given = request.forTask();
        if (given != null) {
            createMap.of(ThreadState.local(), thread, ThreadState.workingFor(given));
        }
    }

    private final class Virtual extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object thread, @Nullable Object task, @Nullable Object c)
                throws ReflectiveOperationException {
            Request request = Tasks.current();
            if (request != null && thread != null && !EventLoops.includes(task)) {
                give(thread, request);
            }
            return null;
        }
    }

    /** The executor wraps its task, so this is the last place to see what it is. */
    private static final class UnlessLoop extends SwitchingAdvice {
        @Override
        public @Nullable Object enter(
                @Nullable Object executor, @Nullable Object task, @Nullable Object b, @Nullable Object c) {
            return Tasks.current() != null && EventLoops.includes(task) ? switchTo(null) : null;
        }
    }

    private final class Start extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object argument, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            Request request = Tasks.current();
            Object thread = argument == null ? self : argument;
            if (request != null
                    && thread instanceof Thread
                    && !thread.getClass().getName().equals("java.lang.VirtualThread")
                    && ((Thread) thread).getState() == Thread.State.NEW) {
                give(thread, request);
            }
            return null;
        }
    }
}
