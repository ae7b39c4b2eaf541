package dev.systally.probe.async;

import dev.systally.config.Options;
import dev.systally.probe.Probe;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.request.Request;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/** The pools of Jetty and of Undertow, which are not built on the JDK's, for the tasks that a handler gives them. */
public final class ServerPoolProbe extends Probe {
    private static final String JETTY = "org/eclipse/jetty/util/thread/QueuedThreadPool";
    private static final String JBOSS = "org/jboss/threads/EnhancedQueueExecutor";

    @Override
    protected void setUp(Options options) {
        Tasks.prepare();
        tap(new Execute(), Point.method(JETTY, "execute", 0), Point.method(JBOSS, "execute", 0));
        tap(
                new Run(),
                Point.method(JETTY, "runJob", 0),
                Point.call(JBOSS + "$Task", "*", "runWith", 0),
                Point.method(JBOSS, "safeRun", 0));
    }

    static final class Execute extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object pool, @Nullable Object task, @Nullable Object b, @Nullable Object c) {
            if (Tasks.current() != null && !EventLoops.includes(task)) {
                Tasks.handOver(task);
            }
            return null;
        }
    }

    static final class Run extends SwitchingAdvice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object task, @Nullable Object b, @Nullable Object c) {
            Request request = Tasks.takeOldest(task);
            return request == null ? null : switchTo(request);
        }
    }
}
