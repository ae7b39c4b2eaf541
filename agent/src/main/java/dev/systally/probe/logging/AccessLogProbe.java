package dev.systally.probe.logging;

import dev.systally.config.Options;
import dev.systally.runtime.label.Appender;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/** The access log of Tomcat, Jetty or Undertow. The probe's name says which, and a server's logs share their figures. */
public final class AccessLogProbe extends LoggerProbe {
    private static final String TOMCAT = "org/apache/catalina/valves/AccessLogValve";
    private static final String JETTY = "org/eclipse/jetty/server/RequestLogWriter";
    private static final String UNDERTOW = "io/undertow/server/handlers/accesslog/DefaultAccessLogReceiver";

    /** Made at its first use: a server may load the class and keep no log. */
    private volatile @Nullable Appender log;

    @Override
    protected void setUp(Options options) {
        if (name().startsWith("tomcat")) {
            Point line = Point.method(TOMCAT, "log(Ljava/io/CharArrayWriter;");
            tap(new Event(), line);
            tap(new Write(), line, Point.method(TOMCAT, "backgroundProcess"), Point.method(TOMCAT, "close"));
        } else if (name().startsWith("jetty")) {
            tap(new Event(), Point.method(JETTY, "write"));
            tap(new Write(), Point.method(JETTY, "write"));
        } else {
            tap(new Event(), Point.method(UNDERTOW, "logMessage"));
            tap(new Write(), Point.method(UNDERTOW, "run"));
        }
    }

    @Override
    Appender appenderOf(Object writer) {
        Appender known = log;
        if (known == null) {
            known = Appender.of(name().substring(0, name().indexOf('-')), "access");
            known.configured = true;
            log = known;
        }
        return known;
    }
}
