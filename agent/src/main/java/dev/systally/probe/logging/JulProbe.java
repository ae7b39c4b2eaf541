package dev.systally.probe.logging;

import dev.systally.config.Options;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.hook.Cures;
import dev.systally.runtime.label.Appender;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/**
 * java.util.logging, whose file, console and socket handlers all extend StreamHandler. Its classes are named only in
 * text: to touch one would take the choice of log manager from the application.
 */
public final class JulProbe extends LoggerProbe {
    private static final String STREAM_HANDLER = "java/util/logging/StreamHandler";

    private final Appenders handlers = new Appenders("jul");
    private final Levels levels = Levels.ofJul();

    @Override
    protected void setUp(Options options) {
        // A record is formatted once it has passed the handler's level and filter.
        tap(new Event(), Point.call(STREAM_HANDLER, "*", "format(Ljava/util/logging/LogRecord;", Point.CALLER));
        tap(
                new Write(),
                Point.call(STREAM_HANDLER, "*", "write(Ljava/lang/String;", Point.CALLER),
                Point.method(STREAM_HANDLER, "flush"),
                Point.method(STREAM_HANDLER, "flushAndClose"));
        // A subclass flushes after StreamHandler.publish has returned, so only the logger sees the event end.
        tap(new Published(), Point.call("java/util/logging/Logger", "log", "publish", 0));
    }

    @Override
    Appender appenderOf(Object handler) {
        return handlers.of(null, handler);
    }

    private final class Published extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object handler, @Nullable Object event, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            return levels.mustFlush(event) ? handler : null;
        }

        @Override
        public void exit(Object handler, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown) {
            Appender appender = handlers.find(null, handler);
            if (appender != null) {
                Cures.errorLogged();
            }
        }
    }
}
