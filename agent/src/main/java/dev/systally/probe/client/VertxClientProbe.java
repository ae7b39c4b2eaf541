package dev.systally.probe.client;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.async.ErrandAdvice;
import dev.systally.probe.async.Errands;
import dev.systally.probe.netty.Channels;
import dev.systally.runtime.fd.Conversation;
import dev.systally.runtime.fd.Conversation.Framing;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.hook.Advice;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/** The SQL and Redis clients of Vert.x 4 and 5, which pipeline the commands of many requests on one connection. */
public final class VertxClientProbe extends Probe {
    private static final String SQL = "io/vertx/sqlclient/";
    private static final String[] CONNECTIONS = {SQL + "impl/SocketConnectionBase", SQL + "codec/SocketConnectionBase"};
    private static final String REDIS = "io/vertx/redis/client/impl/RedisStandaloneConnection";

    private static final FieldReader SOCKET = Members.field("socket", "netSocket");
    private static final FieldReader CONTEXT = Members.field("chctx");
    private static final MethodCaller CHANNEL = Members.method("channel");

    private final Errands commands = new Errands();

    @Override
    protected void setUp(Options options) {
        tapIfShipped(
                commands.made(),
                Point.method(SQL + "impl/command/CommandBase", "<init>"),
                Point.method(SQL + "spi/protocol/CommandBase", "<init>"));
        for (String connection : CONNECTIONS) {
            tapIfShipped(new Drain(), Point.method(connection, "checkPending"));
            tapIfShipped(new Next(), Point.call(connection, "checkPending", "poll", Point.CALLER));
            tapIfShipped(new Prepare(), Point.method(connection, "prepareCommand", 0));
        }
        tapIfPresent(new Send(), Point.method(REDIS, "doSend"), Point.method(REDIS, "doBatch"));
    }

    private static void begin(@Nullable Object connection) throws ReflectiveOperationException {
        Descriptor socket = Channels.descriptor(CHANNEL.of(CONTEXT.of(SOCKET.of(connection))));
        if (socket != null) {
            Conversation.begin(socket, Framing.PROTOCOL);
        }
    }

    /** Puts back what {@link Next} changes. */
    private static final class Drain extends ErrandAdvice {
        @Override
        public Object enter(@Nullable Object connection, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            return takeUp(null, "checkPending");
        }
    }

    /** The loop works for each command that it takes from its queue, until it takes the next. */
    private final class Next extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object queue, @Nullable Object connection, @Nullable Object b, @Nullable Object c) {
            return connection;
        }

        @Override
        public void exit(Object connection, @Nullable Object queue, @Nullable Object polled, @Nullable Throwable thrown)
                throws ReflectiveOperationException {
            if (isCommand(polled)) {
                ErrandAdvice.takeUp(commands.take(polled), "checkPending");
                begin(connection);
            }
        }

        /** Vert.x 5 polls a queue of handlers too. */
        private boolean isCommand(@Nullable Object polled) {
            for (Class<?> type = polled == null ? null : polled.getClass(); type != null; type = type.getSuperclass()) {
                if (type.getName().endsWith(".CommandBase")) {
                    return true;
                }
            }
            return false;
        }
    }

    /** A query whose statement has to be prepared first goes back into the queue. */
    private final class Prepare extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object connection, @Nullable Object query, @Nullable Object b, @Nullable Object c) {
            commands.handOver(query);
            return null;
        }
    }

    private static final class Send extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object connection, @Nullable Object a, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            begin(connection);
            return null;
        }
    }
}
