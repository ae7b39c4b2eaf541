package dev.systally.probe.logging;

import dev.systally.config.Options;
import dev.systally.runtime.label.Appender;
import dev.systally.weave.Point;

/** JBoss LogManager, as in WildFly, Keycloak and Quarkus. Its file and console handlers write through WriterHandler. */
public final class JbossProbe extends LoggerProbe {
    private static final String HANDLER = "org/jboss/logmanager/handlers/WriterHandler";

    private final Appenders handlers = new Appenders("jboss-logmanager");

    @Override
    protected void setUp(Options options) {
        tap(new Event(), Point.call(HANDLER, "doPublish", "format(Ljava/util/logging/LogRecord;", Point.CALLER));
        tap(
                new Write(),
                Point.call(HANDLER, "doPublish", "write(Ljava/lang/String;", Point.CALLER),
                Point.method(HANDLER, "flush"),
                Point.method(HANDLER, "setWriter"));
        tap(new FlushAtError(Levels.ofJul()), Point.method(HANDLER, "doPublish", 0));
    }

    @Override
    Appender appenderOf(Object handler) {
        return handlers.of(null, handler);
    }
}
