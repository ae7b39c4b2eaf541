package dev.systally.probe.client;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.Sockets;
import dev.systally.probe.async.Errands;
import dev.systally.runtime.fd.Conversation;
import dev.systally.runtime.fd.Conversation.Framing;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.request.Errand;
import dev.systally.runtime.request.ThreadState;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/** The JDK's {@code HttpClient}, on HTTP/1.1 and HTTP/2. A redirect or a retry is one more exchange. */
public final class JdkClientProbe extends Probe {
    private static final String HTTP = "jdk/internal/net/http/";

    private static final FieldReader EXCHANGE = Members.field("exchange");
    private static final FieldReader CALL = Members.field("multi");
    private static final MethodCaller CONNECTION = Members.method("connection");
    private static final MethodCaller CHANNEL = Members.method("channel");

    /** Until its first exchange. A later one is a stage of the call's future, which knows its request. */
    private final Errands calls = new Errands();

    @Override
    protected void setUp(Options options) {
        tap(new Ask(), Point.method(HTTP + "MultiExchange", "<init>"));
        tap(
                new Send(),
                Point.method(HTTP + "Http1Exchange", "sendHeadersAsync"),
                Point.method(HTTP + "Stream", "sendHeadersAsync"));
    }

    private static @Nullable Descriptor connectionOf(@Nullable Object exchange) throws ReflectiveOperationException {
        return Sockets.ofChannel(CHANNEL.of(CONNECTION.of(exchange)));
    }

    private final class Ask extends Advice {
        @Override
        public void exit(Object token, @Nullable Object call, @Nullable Object result, @Nullable Throwable thrown) {
            if (call != null) {
                calls.put(call, Errand.of(ThreadState.current()));
            }
        }
    }

    private final class Send extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object exchange, @Nullable Object a, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            Errand first = calls.take(CALL.of(EXCHANGE.of(exchange)));
            Descriptor connection = connectionOf(exchange);
            if (connection == null) {
                return null;
            }
            Errand errand = first == null ? Errand.of(ThreadState.current()) : first;
            Conversation.on(connection).ask(errand, Framing.PROTOCOL);
            return new Sending(errand, connection);
        }

        /** A new connection has no peer before this. */
        @Override
        public void exit(Object token, @Nullable Object exchange, @Nullable Object result, @Nullable Throwable thrown) {
            ((Sending) token).errand.count(((Sending) token).connection.target);
        }
    }

    private static final class Sending {
        final Errand errand;
        final Descriptor connection;

        Sending(Errand errand, Descriptor connection) {
            this.errand = errand;
            this.connection = connection;
        }
    }
}
