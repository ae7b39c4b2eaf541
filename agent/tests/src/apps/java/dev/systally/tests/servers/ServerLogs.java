package dev.systally.tests.servers;

import io.undertow.Undertow;
import io.undertow.server.handlers.accesslog.AccessLogHandler;
import io.undertow.server.handlers.accesslog.AccessLogReceiver;
import io.undertow.server.handlers.accesslog.DefaultAccessLogReceiver;
import io.undertow.server.handlers.accesslog.JBossLoggingAccessLogReceiver;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;
import org.apache.catalina.valves.AccessLogValve;
import org.apache.juli.FileHandler;
import org.apache.log4j.PatternLayout;
import org.apache.log4j.RollingFileAppender;
import org.eclipse.jetty.server.CustomRequestLog;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.RequestLogWriter;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.Slf4jRequestLogWriter;
import org.eclipse.jetty.util.Callback;
import org.jboss.logmanager.handlers.SizeRotatingFileHandler;

/**
 * Three servers, each with an access log. Tomcat's servlet logs its path through JULI, JBoss LogManager and Log4j 1. Each
 * log has a folder of its own. With -Dfixed=true each is set up as its finding advises.
 *
 * <p>It takes commands on stdin: {@code roll} rolls every log over, and {@code error NAME} logs an error to one.
 */
public final class ServerLogs {
    private static final boolean FIXED = Boolean.getBoolean("fixed");
    private static final Logger JULI = Logger.getLogger("juli");
    private static final Logger JBOSS = Logger.getLogger("jboss");
    private static final org.apache.log4j.Logger LOG4J = org.apache.log4j.Logger.getLogger("log4j1");

    private final List<Callable<?>> rollovers = new ArrayList<>();
    private final List<AutoCloseable> stops = new ArrayList<>();
    private final ExecutorService undertowsWriter = Executors.newSingleThreadExecutor();

    public static void main(String[] args) throws Exception {
        System.setProperty("java.util.logging.SimpleFormatter.format", "%5$s%n");
        System.setProperty("org.jboss.logging.provider", "log4j");
        Logger.getLogger("").setLevel(Level.OFF);
        org.apache.log4j.Logger.getRootLogger().setLevel(org.apache.log4j.Level.OFF);
        new ServerLogs().run();
        System.exit(0);
    }

    private void run() throws Exception {
        juli();
        jboss();
        RollingFileAppender log4j = log4j("log4j1", "log4j1");
        rollovers.add(Executors.callable(log4j::rollOver));
        System.out.println("ready " + tomcat() + " " + jetty() + " " + undertow());
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = in.readLine()) != null; ) {
            if (line.equals("roll")) {
                for (Callable<?> rollover : rollovers) {
                    rollover.call();
                }
            } else if (line.equals("error log4j1")) {
                LOG4J.error("failed");
            } else if (line.startsWith("error ")) {
                Logger.getLogger(line.substring("error ".length())).severe("failed");
            }
            // Undertow's writer puts itself back in the queue while lines wait.
            undertowsWriter.submit(() -> {}).get();
            undertowsWriter.submit(() -> {}).get();
            System.out.println("done " + line);
        }
        for (AutoCloseable stop : stops) {
            stop.close();
        }
    }

    private static Path folder(String name) throws IOException {
        return Files.createDirectories(Work.folder().resolve(name));
    }

    private void add(Logger logger, Handler handler) {
        handler.setFormatter(new SimpleFormatter());
        logger.setUseParentHandlers(false);
        logger.setLevel(Level.INFO);
        logger.addHandler(handler);
        stops.add(handler::close);
    }

    private void juli() throws Exception {
        Path folder = folder("juli");
        FileHandler handler = new FileHandler(folder.toString(), "shop.", ".log", -1, true, FIXED ? 8192 : -1);
        add(JULI, handler);
        // As if its file were yesterday's.
        Field date = FileHandler.class.getDeclaredField("date");
        date.setAccessible(true);
        rollovers.add(() -> {
            Files.move(folder.resolve("shop." + date.get(handler) + ".log"), folder.resolve("shop.2000-01-01.log"));
            date.set(handler, "2000-01-01");
            return null;
        });
    }

    private void jboss() throws IOException {
        SizeRotatingFileHandler handler = new SizeRotatingFileHandler(
                folder("jboss").resolve("server.log").toFile(), true, 5_000, 9);
        handler.setAutoFlush(!FIXED);
        add(JBOSS, handler);
    }

    private RollingFileAppender log4j(String logger, String folder) throws IOException {
        RollingFileAppender appender = new RollingFileAppender(
                new PatternLayout("%m%n"), folder(folder).resolve("app.log").toString());
        appender.setName(folder);
        appender.setImmediateFlush(!FIXED);
        org.apache.log4j.Logger.getLogger(logger).setLevel(org.apache.log4j.Level.INFO);
        org.apache.log4j.Logger.getLogger(logger).addAppender(appender);
        stops.add(appender::close);
        return appender;
    }

    private int tomcat() throws Exception {
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir(folder("base").toString());
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", Work.HOST);
        tomcat.getConnector().setProperty("maxKeepAliveRequests", "-1");
        AccessLogValve log = new AccessLogValve();
        log.setDirectory(folder("tomcat").toString());
        log.setPattern("%U");
        log.setBuffered(FIXED);
        tomcat.getHost().getPipeline().addValve(log);
        Context context = tomcat.addContext("", null);
        Tomcat.addServlet(context, "orders", new Orders()).addMapping("/orders/*");
        tomcat.start();
        String rolled = folder("tomcat").resolve("access_log.2000-01-01").toString();
        rollovers.add(() -> log.rotate(rolled));
        stops.add(tomcat::stop);
        return tomcat.getConnector().getLocalPort();
    }

    private int jetty() throws Exception {
        Server server = new Server(new InetSocketAddress(Work.HOST, 0));
        server.setHandler(new org.eclipse.jetty.server.Handler.Abstract() {
            @Override
            public boolean handle(Request request, Response response, Callback callback) {
                callback.succeeded();
                return true;
            }
        });
        if (FIXED) {
            log4j("org.eclipse.jetty.server.RequestLog", "jetty");
            server.setRequestLog(new CustomRequestLog(new Slf4jRequestLogWriter(), "%U"));
        } else {
            RolledWriter writer = new RolledWriter();
            writer.setFilename(folder("jetty").resolve("yyyy_mm_dd.request.log").toString());
            writer.setFilenameDateFormat("yyyy_MM_dd_HHmmssSSS");
            server.setRequestLog(new CustomRequestLog(writer, "%U"));
            rollovers.add(writer::roll);
        }
        server.start();
        stops.add(0, server::stop);
        return ((ServerConnector) server.getConnectors()[0]).getLocalPort();
    }

    private int undertow() throws IOException {
        AccessLogReceiver receiver;
        if (FIXED) {
            log4j(JBossLoggingAccessLogReceiver.DEFAULT_CATEGORY, "undertow");
            receiver = new JBossLoggingAccessLogReceiver();
        } else {
            DefaultAccessLogReceiver file =
                    new DefaultAccessLogReceiver(undertowsWriter, folder("undertow"), "access.");
            rollovers.add(Executors.callable(file::rotate));
            receiver = file;
        }
        Undertow server = Undertow.builder()
                .addHttpListener(0, Work.HOST)
                .setHandler(new AccessLogHandler(
                        exchange -> {}, receiver, "%U", getClass().getClassLoader()))
                .build();
        server.start();
        stops.add(0, server::stop);
        return ((InetSocketAddress) server.getListenerInfo().get(0).getAddress()).getPort();
    }

    private static final class RolledWriter extends RequestLogWriter {
        /** What its timer calls at midnight. */
        Object roll() throws ReflectiveOperationException {
            Field stream = RequestLogWriter.class.getDeclaredField("_fileOut");
            stream.setAccessible(true);
            Method rollOver = stream.get(this).getClass().getDeclaredMethod("rollOver");
            rollOver.setAccessible(true);
            return rollOver.invoke(stream.get(this));
        }
    }

    private static final class Orders extends HttpServlet {
        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) {
            JULI.info(request.getRequestURI());
            JBOSS.info(request.getRequestURI());
            LOG4J.info(request.getRequestURI());
        }
    }
}
