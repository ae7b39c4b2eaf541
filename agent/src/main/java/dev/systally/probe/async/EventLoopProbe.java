package dev.systally.probe.async;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Probe;
import dev.systally.runtime.request.Request;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/** Tasks handed to one of Netty's event loops. The loop works for the request during that task alone. */
public final class EventLoopProbe extends Probe {
    private static final String LOOP = "io/netty/util/concurrent/SingleThreadEventExecutor";
    private static final String BASE = "io/netty/util/concurrent/AbstractEventExecutor";
    private static final String TIMERS = "io/netty/util/concurrent/AbstractScheduledEventExecutor";

    @Override
    protected void setUp(Options options) {
        Tasks.prepare();
        tap(new ServerPoolProbe.Execute(), Point.method(LOOP, "addTask", 0));
        tap(new ServerPoolProbe.Run(), Point.method(BASE, "runTask", 0), Point.method(BASE, "safeExecute", 0));
        tap(new Schedule(), Point.method(TIMERS, "schedule(Lio/netty/util/concurrent/ScheduledFutureTask;", 0));
    }

    private static final class Schedule extends SwitchingAdvice {
        private static final Long ONCE = 0L;

        private final Members.FieldReader period = Members.field("periodNanos");

        @Override
        public @Nullable Object enter(
                @Nullable Object loop, @Nullable Object task, @Nullable Object b, @Nullable Object c)
                throws IllegalAccessException {
            Request request = Tasks.current();
            if (request == null || task == null) {
                return null;
            }
            if (!ONCE.equals(period.of(task))) {
                // From another thread it reaches the loop as a task like any other.
                return switchTo(null);
            }
            Tasks.handOverTimer(task, request);
            return null;
        }
    }
}
