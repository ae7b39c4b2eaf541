package dev.systally.collector.finding;

import dev.systally.collector.model.AppenderId;
import dev.systally.collector.model.Flow;
import dev.systally.collector.term.Kind;
import java.util.Comparator;
import java.util.Optional;

/** A logging appender makes a write for every event. */
final class UnbufferedLogging implements FindingRule {
    private static final String ANY_APPENDER = "Stop the appender from flushing after every event.";
    private static final String BUFFERED_APPENDER =
            ", and send its lines to an appender that does not flush after every event.";
    private static final String RISK =
            " With a buffer, the last lines stay unseen while the service is idle, and are lost if"
                    + " it is killed or exits without stopping the logger.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        Calls writes = usage.calls(Kind.LOG).writes();
        if (writes.count() == 0 || usage.target().startsWith("udp")) {
            return Optional.empty();
        }
        AppenderId appender = writes.flows().stream()
                .max(Comparator.comparingLong(Flow::calls))
                .map(Flow::appender)
                .orElse(new AppenderId("", ""));
        boolean socket = usage.target().startsWith("tcp:") || usage.target().startsWith("unix");
        return SmallWrites.finding("unbuffered-logging", usage, writes, 0, socket ? "sockets" : "logs")
                .map(finding -> finding.fix((socket ? ANY_APPENDER : fix(appender, usage.target())) + RISK)
                        .build());
    }

    private static String fix(AppenderId appender, String target) {
        boolean console = target.equals("stdout") || target.equals("stderr");
        String name = appender.name();
        switch (appender.framework()) {
            case "logback":
                return "Set `<immediateFlush>false</immediateFlush>` on Logback's appender " + name
                        + (console
                                ? ". The console stream flushes by itself, so also call "
                                        + UnbufferedConsole.bufferedStream(target, "") + " at start-up."
                                : "; an `AsyncAppender` would save no syscall.");
            case "log4j2":
                return console
                        ? "Log4j's `Console` appender " + name + " ignores `immediateFlush`. Before Log4j starts, call "
                                + UnbufferedConsole.bufferedStream(target, " { public void flush() {} }")
                                + ", and close that stream last at exit."
                        : "Set `immediateFlush=\"false\"` on Log4j's appender " + name + ".";
            case "jul":
                return "java.util.logging has no setting for this. Replace " + name + " with "
                        + (console
                                ? "a public `StreamHandler` on `new BufferedOutputStream(System.err)` whose `close()`"
                                        + " only flushes."
                                : "a public subclass whose `flush()` does nothing.")
                        + " A handler looks up its settings by its own class's name, so in `logging.properties` put the new name in"
                        + " `handlers` and in front of each setting: `com.acme.BufferedHandler."
                        + (console ? "level" : "pattern") + "=...`.";
            case "juli":
                return "In Tomcat's `logging.properties`, give the handler whose `prefix` is " + name
                        + " a `bufferSize`, as in `1catalina.org.apache.juli.AsyncFileHandler.bufferSize = 8192`.";
            case "jboss-logmanager":
                return "Turn off `autoFlush` on JBoss LogManager's " + name
                        + ". In WildFly that is `autoflush=\"false\"`"
                        + " on the handler in `standalone.xml`. Quarkus and Keycloak have no such setting: in Quarkus, call"
                        + " `setAutoFlush(false)` on each of `InitialConfigurator.DELAYED_HANDLER.getHandlers()` at start-up.";
            case "log4j1":
                return "Set `ImmediateFlush=false` on Log4j 1's appender " + name + ".";
            case "tomcat":
                return "Set `buffered=\"true\"`, which is the default, on Tomcat's `AccessLogValve`. In Spring Boot that is"
                        + " `server.tomcat.accesslog.buffered`.";
            case "jetty":
                return "Jetty's `RequestLogWriter` has no setting for this. Give `CustomRequestLog` an"
                        + " `Slf4jRequestLogWriter` in its place" + BUFFERED_APPENDER;
            case "undertow":
                return "Undertow's `DefaultAccessLogReceiver` has no setting for this. Put a"
                        + " `JBossLoggingAccessLogReceiver` in its place (`use-server-log=\"true\"` in WildFly)"
                        + BUFFERED_APPENDER;
            default:
                return ANY_APPENDER;
        }
    }
}
