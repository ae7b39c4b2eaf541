package dev.systally.probe.logging;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.label.Appender;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/** Log4j 1.2 and reload4j. The bridges from their API to other loggers have a WriterAppender too, which may be empty. */
public final class Log4j1Probe extends LoggerProbe {
    private static final String APPENDER = "org/apache/log4j/WriterAppender";
    private static final int ERROR = 40_000;
    private static final FieldReader NAME = Members.field("name");

    private final Appenders appenders = new Appenders("log4j1");

    @Override
    protected void setUp(Options options) {
        tapIfPresent(new Event(), Point.method(APPENDER, "subAppend"));
        tapIfPresent(
                new Write(),
                Point.call(APPENDER, "subAppend", "write(Ljava/lang/String;", Point.CALLER),
                Point.call(APPENDER, "subAppend", "flush()", Point.CALLER),
                Point.call(APPENDER, "writeFooter", "flush()", Point.CALLER),
                Point.call(APPENDER, "closeWriter", "close()", Point.CALLER),
                Point.call("org/apache/log4j/FileAppender", "closeFile", "close()", Point.CALLER));
        tapIfPresent(
                new FlushAtError(new Levels("level", ERROR, Integer.MAX_VALUE)),
                Point.method(APPENDER, "subAppend", 0));
        tapIfPresent(new Name(), Point.method("org/apache/log4j/AppenderSkeleton", "setName", 0));
    }

    @Override
    Appender appenderOf(Object appender) throws IllegalAccessException {
        return appenders.of(NAME.of(appender), appender);
    }

    private final class Name extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object appender, @Nullable Object name, @Nullable Object b, @Nullable Object c) {
            if (appender != null) {
                appenders.starts(name, appender, "setName");
            }
            return null;
        }
    }
}
