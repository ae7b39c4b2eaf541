package dev.systally.probe.logging;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Probe;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.hook.Cures;
import dev.systally.runtime.label.Appender;
import dev.systally.runtime.request.ThreadState;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/** Logback 1.2 and later. Its file, rolling and console appenders all extend OutputStreamAppender. */
public final class LogbackProbe extends Probe {
    private static final String STREAM_APPENDER = "ch/qos/logback/core/OutputStreamAppender";
    private static final int ERROR = 40_000;

    private final Appenders appenders = new Appenders("logback");
    private static final Members.FieldReader NAME = Members.field("name");
    private final Levels levels = new Levels("levelInt", ERROR, Integer.MAX_VALUE);

    @Override
    protected void setUp(Options options) {
        tap(new Event(), Point.method(STREAM_APPENDER, "subAppend", 0));
        tap(new Write(), Point.method(STREAM_APPENDER, "writeBytes"));
        tapIfPresent(
                new Write(),
                Point.method(STREAM_APPENDER, "closeOutputStream"),
                // Prudent mode.
                Point.method("ch/qos/logback/core/FileAppender", "safeWriteBytes"));
        tapIfPresent(
                new Start(),
                Point.method(STREAM_APPENDER, "start()"),
                // Logback 1.2 writes the header before these two call that one.
                Point.method("ch/qos/logback/core/FileAppender", "start()"),
                Point.method("ch/qos/logback/core/ConsoleAppender", "start()"));
        tapIfPresent(new Routing(appenders), Point.method("ch/qos/logback/core/sift/SiftingAppenderBase", "append"));
    }

    private Appender named(Object appender) throws IllegalAccessException {
        return appenders.of(NAME.of(appender), appender);
    }

    private final class Start extends Advice {
        @Override
        public @Nullable Object enter(@Nullable Object self, @Nullable Object a, @Nullable Object b, @Nullable Object c)
                throws IllegalAccessException {
            if (self != null) {
                appenders.starts(NAME.of(self), self, "start");
                named(self);
            }
            return null;
        }
    }

    private final class Event extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object event, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            if (self == null) {
                return null;
            }
            Appender appender = named(self);
            appender.events.incrementAndGet();
            return levels.mustFlush(event) ? appender : null;
        }

        @Override
        public void exit(Object appender, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown) {
            Cures.errorLogged();
        }
    }

    private final class Write extends AppendingAdvice {
        @Override
        @Nullable
        Appender appender(Object self, @Nullable Object argument, ThreadState thread) throws IllegalAccessException {
            return appenders.find(NAME.of(self), self);
        }
    }
}
