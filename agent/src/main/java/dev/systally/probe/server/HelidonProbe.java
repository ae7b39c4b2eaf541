package dev.systally.probe.server;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.async.SwitchingAdvice;
import dev.systally.probe.http.ServedRequest;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.label.RouteNames;
import dev.systally.runtime.request.Request;
import dev.systally.weave.Point;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Helidon 4's web server, which routes and answers a request inside one call, on a thread that it has to itself. */
public final class HelidonProbe extends Probe {
    private static final String SERVER = "io/helidon/webserver/";
    private static final String ROUTING = SERVER + "http/HttpRoutingImpl";

    private static final FieldReader SOCKET = Members.fieldIfPresent("socket");
    private static final FieldReader REQUEST = Members.field("request");
    private static final FieldReader REST = Members.field("matchingPath");
    private static final MethodCaller PROLOGUE = Members.method("prologue");
    private static final MethodCaller METHOD = Members.method("method");
    private static final MethodCaller PATH = Members.method("uriPath");
    private static final MethodCaller RAW = Members.method("rawPath");
    private static final MethodCaller VERSION = Members.method("protocolVersion");
    private static final MethodCaller STATUS = Members.method("status");
    private static final MethodCaller CODE = Members.method("code");
    private static final MethodCaller UPGRADED = Members.method("kind");

    @Override
    protected void setUp(Options options) {
        Request.expected = true;
        tap(new Serve(), Point.method(ROUTING, "route", 0, 1, 2));
        tapIfPresent(new Upgrade(), Point.method(ROUTING, "routeUpgrade", 0, 1, 2));
        tapIfPresent(new Upgrade(), Point.method(SERVER + "websocket/WsUpgrader", "upgrade", 0, 1));
        tapIfPresent(new Name(), Point.call(SERVER + "http/RouteCrawler", "hasNext", "matchingElement", Point.CALLER));
    }

    private static Exchange begin(@Nullable Object context, @Nullable Object prologue, @Nullable Object response)
            throws ReflectiveOperationException {
        ServedRequest request =
                new ServedRequest(String.valueOf(METHOD.of(prologue)), String.valueOf(RAW.of(PATH.of(prologue))));
        Descriptor connection = OpenRequests.connection(SOCKET.of(context));
        if (String.valueOf(VERSION.of(prologue)).startsWith("1")) {
            request.on(connection);
        } else if (connection != null) {
            connection.share();
        }
        return new Exchange(request, response);
    }

    private static class Serve extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object context, @Nullable Object request, @Nullable Object response)
                throws ReflectiveOperationException {
            return begin(context, PROLOGUE.of(request), response);
        }

        @Override
        public void exit(Object token, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown)
                throws ReflectiveOperationException {
            Exchange exchange = (Exchange) token;
            try {
                OpenRequests.end(exchange.request, thrown == null ? CODE.of(STATUS.of(exchange.response)) : null);
            } finally {
                SwitchingAdvice.restore(exchange.previous);
            }
        }
    }

    /** An upgrade goes through the routing, or in earlier releases past it, with no response. */
    private static final class Upgrade extends Serve {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object context, @Nullable Object request, @Nullable Object response)
                throws ReflectiveOperationException {
            return begin(context, response == null ? request : PROLOGUE.of(request), response);
        }

        @Override
        public void exit(Object token, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown)
                throws ReflectiveOperationException {
            Exchange exchange = (Exchange) token;
            boolean isRouted = exchange.response != null;
            String outcome =
                    isRouted ? String.valueOf(UPGRADED.of(result)) : result == null ? "NOT_APPLICABLE" : "UPGRADED";
            if (outcome.equals("UPGRADED")) {
                OpenRequests.end(exchange.request, ServedRequest.SWITCHING_PROTOCOLS);
            } else if (outcome.equals("NOT_APPLICABLE")) {
                exchange.request.drop();
            }
            super.exit(token, self, result, thrown);
        }
    }

    /** Helidon's own whole pattern begins with the client's text where a service's path has a variable. */
    private static final class Name extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object matcher, @Nullable Object crawler, @Nullable Object b, @Nullable Object c) {
            return crawler;
        }

        @Override
        public void exit(Object crawler, @Nullable Object matcher, @Nullable Object element, @Nullable Throwable thrown)
                throws ReflectiveOperationException {
            ServedRequest request = ServedRequest.current();
            Object template = element == null ? null : ((Optional<?>) element).orElse(null);
            if (request == null || request.isSettled() || template == null || template.equals("")) {
                return;
            }
            String whole = String.valueOf(RAW.of(PATH.of(PROLOGUE.of(REQUEST.of(crawler)))));
            String service = RouteNames.before(String.valueOf(RAW.of(REST.of(crawler))), whole);
            request.nameInMount(template.equals("/") && !service.isEmpty() ? service : service + template);
        }
    }

    private static final class Exchange {
        final ServedRequest request;
        final @Nullable Object response;
        final Object previous;

        Exchange(ServedRequest request, @Nullable Object response) {
            this.request = request;
            this.response = response;
            previous = SwitchingAdvice.switchTo(request);
        }
    }
}
