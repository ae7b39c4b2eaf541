package dev.systally.probe.server;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Probe;
import dev.systally.probe.http.ServedRequest;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.label.RouteNames;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's com.sun.net.httpserver. A request begins with its request line, and ends when its response is closed, or
 * else its connection. The server has no templates, so routes come from the path and its context.
 */
public final class JdkServerProbe extends Probe {
    private static final String SERVER = "sun/net/httpserver/ServerImpl";
    private static final String TASK = SERVER + "$Exchange";

    private static final FieldReader CHANNEL = Members.field("chan");
    private static final FieldReader CONNECTION = Members.field("connection");
    private static final FieldReader EXCHANGE = Members.field("exchange");
    private static final FieldReader STATUS = Members.field("rcode");
    private static final FieldReader PATH = Members.field("path");

    private final OpenRequests exchanges = new OpenRequests();

    @Override
    protected void setUp(Options options) {
        tap(new Restore(), Point.method(TASK, "run"));
        tap(new Begin(), Point.call(TASK, "run", "requestLine", Point.CALLER));
        tapIfPresent(new Mount(), Point.call(TASK, "run", "findContext"));
        tap(new Reject(), Point.method(TASK, "reject", 0));
        tap(new End(), Point.method(SERVER, "addEvent", 0));
        tap(new Close(), Point.method("sun/net/httpserver/HttpConnection", "close"));
    }

    /** Takes from the thread the request that {@link Begin} gives it. */
    private static final class Restore extends Advice {
        @Override
        public Object enter(@Nullable Object self, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            Request previous = ThreadState.current().request();
            return previous == null ? PROCEED : previous;
        }

        @Override
        public void exit(Object previous, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown) {
            ThreadState.current().workFor(previous instanceof Request ? (Request) previous : null);
        }
    }

    private final class Begin extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object task, @Nullable Object b, @Nullable Object c) {
            return task;
        }

        @Override
        public void exit(Object task, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown)
                throws IllegalAccessException {
            String line = result == null ? "" : (String) result;
            int first = line.indexOf(' ');
            int second = line.indexOf(' ', first + 1);
            Object connection = CONNECTION.of(task);
            if (second > 0 && connection != null) {
                ThreadState.current()
                        .workFor(exchanges.begin(
                                connection,
                                line.substring(0, first),
                                line.substring(first + 1, second),
                                OpenRequests.connection(CHANNEL.of(task)),
                                false));
            }
        }
    }

    /** A context's path may come from a file, and so be no constant of any class. */
    private static final class Mount extends Advice {
        @Override
        public void exit(Object token, @Nullable Object self, @Nullable Object context, @Nullable Throwable thrown)
                throws IllegalAccessException {
            RouteNames.learnPrefix(String.valueOf(PATH.of(context)));
        }
    }

    /** The server's own refusals, a 404 among them, go straight to the socket, which is then closed. */
    private final class Reject extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object task, @Nullable Object status, @Nullable Object b, @Nullable Object c)
                throws IllegalAccessException {
            ServedRequest request = exchanges.find(CONNECTION.of(task));
            if (request != null && status != null) {
                request.settle((Integer) status);
            }
            return null;
        }
    }

    /** The event tells the dispatcher that a response is complete, and that the connection may be read again. */
    private final class End extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object event, @Nullable Object b, @Nullable Object c)
                throws IllegalAccessException {
            Object exchange = EXCHANGE.of(event);
            ServedRequest request = exchanges.take(CONNECTION.of(exchange));
            if (request != null) {
                OpenRequests.end(request, STATUS.of(exchange));
            }
            return null;
        }
    }

    private final class Close extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object connection, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            return exchanges.take(connection);
        }

        @Override
        public void exit(Object request, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown) {
            ((ServedRequest) request).end(0);
        }
    }
}
