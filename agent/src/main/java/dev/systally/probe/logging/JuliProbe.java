package dev.systally.probe.logging;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.runtime.label.Appender;
import dev.systally.weave.Point;

/** Tomcat's own file handler, which its asynchronous one extends. A handler goes by the prefix of its files. */
public final class JuliProbe extends LoggerProbe {
    private static final String HANDLER = "org/apache/juli/FileHandler";
    private static final FieldReader PREFIX = Members.field("prefix");

    private final Appenders handlers = new Appenders("juli");

    @Override
    protected void setUp(Options options) {
        tap(new Event(), Point.call(HANDLER, "publish", "format(Ljava/util/logging/LogRecord;", Point.CALLER));
        tap(
                new Write(),
                Point.call(HANDLER, "publish", "write(Ljava/lang/String;", Point.CALLER),
                Point.call(HANDLER, "publish", "flush()", Point.CALLER),
                Point.method(HANDLER, "flush"),
                Point.method(HANDLER, "closeWriter"));
        tap(new FlushAtError(Levels.ofJul()), Point.method(HANDLER, "publish", 0));
    }

    @Override
    Appender appenderOf(Object handler) throws IllegalAccessException {
        Object prefix = PREFIX.of(handler);
        return handlers.of("".equals(prefix) ? null : prefix, handler);
    }
}
