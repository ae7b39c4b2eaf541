package dev.systally.probe.logging;

import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.label.Appender;
import dev.systally.runtime.request.ThreadState;
import org.jspecify.annotations.Nullable;

/**
 * Gives an appender the writes that are made inside a method. That method must not format the event: formatting runs
 * the application's {@code toString}, whose I/O is no log.
 */
abstract class AppendingAdvice extends Advice {
    /** The appender that the receiver, or else the first argument, stands for. */
    abstract @Nullable Appender appender(Object self, @Nullable Object argument, ThreadState thread)
            throws ReflectiveOperationException;

    @Override
    public final @Nullable Object enter(
            @Nullable Object self, @Nullable Object argument, @Nullable Object b, @Nullable Object c)
            throws ReflectiveOperationException {
        ThreadState thread = ThreadState.current();
        Appender appender = self == null ? null : appender(self, argument, thread);
        Appender outer = thread.appender;
        if (appender == null || appender == outer) {
            return null;
        }
        thread.appender = appender;
        return outer == null ? thread : outer;
    }

    @Override
    public final void exit(Object token, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown) {
        if (token instanceof ThreadState) {
            ((ThreadState) token).appender = null;
        } else {
            ThreadState.current().appender = (Appender) token;
        }
    }
}
