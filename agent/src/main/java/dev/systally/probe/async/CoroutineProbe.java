package dev.systally.probe.async;

import dev.systally.config.Options;
import dev.systally.probe.Probe;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.request.Request;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/**
 * Kotlin's coroutines. One belongs to the request that launched it, whoever resumes it, on whatever dispatcher. So the
 * request is taken where it starts or suspends, and given back where it goes on.
 */
public final class CoroutineProbe extends Probe {
    private static final String INTERNAL = "kotlin/coroutines/jvm/internal/";

    @Override
    protected void setUp(Options options) {
        Tasks.prepare();
        tap(new Suspend(), Point.method(INTERNAL + "ContinuationImpl", "intercepted"));
        tap(new SwitchingAdvice.ToTask(), Point.method(INTERNAL + "BaseContinuationImpl", "resumeWith"));
        tapIfShipped(new Dispatched(), Point.method("kotlinx/coroutines/DispatchedTask", "run"));
        tapIfPresent(new Delay(), Point.method("kotlinx/coroutines/DelayKt", "delay(J"));
    }

    /** A continuation is intercepted before each suspension, which then may not happen. */
    private static final class Suspend extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object continuation, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            Tasks.take(continuation);
            Tasks.handOver(continuation);
            return null;
        }
    }

    /** An executor under the dispatcher has given the thread the request of whoever resumed the coroutine. */
    private static final class Dispatched extends SwitchingAdvice {
        @Override
        public @Nullable Object enter(
                @Nullable Object task, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            return switchTo(null);
        }
    }

    /** A loop around a delay is a periodic job. */
    private static final class Delay extends SwitchingAdvice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            Request request = Tasks.current();
            return request != null && request.isEnded() ? switchTo(null) : null;
        }
    }
}
