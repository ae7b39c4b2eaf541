package dev.systally.probe.async;

import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import org.jspecify.annotations.Nullable;

/** Changes the thread's request while a method runs, and puts the previous one back. */
public abstract class SwitchingAdvice extends Advice {
    /** Returns the token for {@link #restore}. */
    public static Object switchTo(@Nullable Request request) {
        ThreadState thread = ThreadState.current();
        Request previous = thread.request();
        thread.workFor(request);
        return previous == null ? PROCEED : previous;
    }

    @Override
    public void exit(Object token, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown)
            throws ReflectiveOperationException {
        restore(token);
    }

    public static void restore(Object token) {
        ThreadState.current().workFor(token instanceof Request ? (Request) token : null);
    }

    /** Runs the receiver, a task, for the request that handed it over. With none, the thread stays as it is. */
    static final class ToTask extends SwitchingAdvice {
        @Override
        public @Nullable Object enter(
                @Nullable Object task, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            Request request = Tasks.noneWaits() || Tasks.onCarrier() ? null : Tasks.take(task);
            return request == null ? null : switchTo(request);
        }
    }

    /** Hands over the argument, and not the runner that the method may start for the queue which it puts that in. */
    static final class ToQueue extends SwitchingAdvice {
        @Override
        public @Nullable Object enter(
                @Nullable Object queue, @Nullable Object task, @Nullable Object b, @Nullable Object c) {
            if (Tasks.current() == null) {
                return null;
            }
            Tasks.handOver(task);
            return switchTo(null);
        }
    }

    /** Runs the method for no request. */
    static final class ToNone extends SwitchingAdvice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            return Tasks.current() == null ? null : switchTo(null);
        }
    }
}
