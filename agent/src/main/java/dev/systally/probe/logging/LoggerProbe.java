package dev.systally.probe.logging;

import dev.systally.probe.Probe;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.hook.Cures;
import dev.systally.runtime.label.Appender;
import dev.systally.runtime.request.ThreadState;
import org.jspecify.annotations.Nullable;

/**
 * A logger whose appenders do their own writing. At each point the appender is the receiver, or, at a call that it makes,
 * the {@link Point#CALLER}.
 */
abstract class LoggerProbe extends Probe {
    abstract Appender appenderOf(Object appender) throws ReflectiveOperationException;

    /** Counts an event that has passed the appender's level and filters. */
    final class Event extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object caller, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            Object appender = caller == null ? self : caller;
            if (appender != null) {
                appenderOf(appender).events.incrementAndGet();
            }
            return null;
        }
    }

    final class Write extends AppendingAdvice {
        @Override
        Appender appender(Object self, @Nullable Object caller, ThreadState thread)
                throws ReflectiveOperationException {
            return appenderOf(caller == null ? self : caller);
        }
    }

    /** Goes around the method that writes and flushes the event which is its argument. */
    static final class FlushAtError extends Advice {
        private final Levels levels;

        FlushAtError(Levels levels) {
            this.levels = levels;
        }

        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object event, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            return levels.mustFlush(event) ? PROCEED : null;
        }

        @Override
        public void exit(Object token, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown) {
            Cures.errorLogged();
        }
    }
}
