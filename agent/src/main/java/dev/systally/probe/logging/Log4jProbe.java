package dev.systally.probe.logging;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Probe;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.hook.Cures;
import dev.systally.runtime.label.Appender;
import dev.systally.runtime.request.ThreadState;
import dev.systally.weave.Point;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Log4j 2. An appender takes the event and its manager writes it; appenders with one destination share a manager. */
public final class Log4jProbe extends Probe {
    private static final String CORE = "org/apache/logging/log4j/core/";
    private static final String MANAGER = CORE + "appender/OutputStreamManager";
    private static final int ERROR = 200;

    private final Appenders appenders = new Appenders("log4j2");
    private static final Members.FieldReader NAME = Members.field("name");
    private static final Members.FieldReader ITS_MANAGER = Members.field("manager");
    private final Levels levels = new Levels("intLevel", 0, ERROR);

    /** By a manager's name. A rollover or a stop empties the buffer outside any event. */
    private final ConcurrentHashMap<Object, Appender> lastUser = new ConcurrentHashMap<>();

    @Override
    protected void setUp(Options options) {
        Point append = Point.method(CORE + "appender/AbstractOutputStreamAppender", "append", 0);
        tap(new Event(), append);
        // Each kind of manager overrides this method, and this class alone calls it.
        tap(new Write(), Point.call(MANAGER, "*", "writeToDestination"));
        tapIfPresent(
                new Write(),
                Point.method(MANAGER, "flushDestination"),
                Point.method(CORE + "net/TcpSocketManager", "writeAndFlush"));
        tapIfPresent(new Start(), Point.method(CORE + "appender/AbstractOutputStreamAppender", "start()"));
        tapIfPresent(new Routing(appenders), Point.method(CORE + "appender/routing/RoutingAppender", "append"));
    }

    private final class Start extends Advice {
        @Override
        public @Nullable Object enter(@Nullable Object self, @Nullable Object a, @Nullable Object b, @Nullable Object c)
                throws IllegalAccessException {
            if (self != null) {
                appenders.starts(NAME.of(self), self, "start");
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
            Appender appender = appenders.of(NAME.of(self), self);
            appender.events.incrementAndGet();
            Object destination = NAME.of(ITS_MANAGER.of(self));
            if (destination != null
                    && lastUser.get(destination) != appender
                    && lastUser.size() < Appenders.MOST_NAMES) {
                lastUser.put(destination, appender);
            }
            ThreadState thread = ThreadState.current();
            boolean error = levels.mustFlush(event);
            Object token = error || thread.logging != null ? new Rare(thread.logging, error ? appender : null) : thread;
            thread.logging = appender;
            return token;
        }

        @Override
        public void exit(Object token, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown) {
            if (token instanceof ThreadState) {
                ((ThreadState) token).logging = null;
                return;
            }
            Rare event = (Rare) token;
            ThreadState.current().logging = event.outer;
            if (event.errorIn != null) {
                Cures.errorLogged();
            }
        }
    }

    /** An error, or an event logged while another is formatted. Any other allocates nothing. */
    private static final class Rare {
        final @Nullable Appender outer;
        final @Nullable Appender errorIn;

        Rare(@Nullable Appender outer, @Nullable Appender errorIn) {
            this.outer = outer;
            this.errorIn = errorIn;
        }
    }

    private final class Write extends AppendingAdvice {
        @Override
        @Nullable
        Appender appender(Object self, @Nullable Object argument, ThreadState thread) throws IllegalAccessException {
            if (thread.logging != null) {
                return thread.logging;
            }
            Object destination = NAME.of(self);
            return destination == null ? null : lastUser.get(destination);
        }
    }
}
