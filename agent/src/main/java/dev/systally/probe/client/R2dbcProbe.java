package dev.systally.probe.client;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.async.Errands;
import dev.systally.probe.netty.Channels;
import dev.systally.runtime.fd.Conversation;
import dev.systally.runtime.fd.Conversation.Framing;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.hook.Advice;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/** R2DBC's PostgreSQL driver, which may have the statements of many requests in flight on one connection. */
public final class R2dbcProbe extends Probe {
    private static final String CLIENT = "io/r2dbc/postgresql/client/ReactorNettyClient";
    private static final String STATEMENT = CLIENT + "$Conversation";

    private static final FieldReader CONNECTION = Members.field("connection");
    private static final MethodCaller CHANNEL = Members.method("channel");

    @Override
    protected void setUp(Options options) {
        Errands statements = new Errands();
        tapIfPresent(new Send(), Point.method(CLIENT, "doSendRequest"));
        tap(statements.made(), Point.method(STATEMENT, "<init>"));
        tap(statements.step("emit"), Point.method(STATEMENT, "emit"));
        tap(statements.lastStep("complete"), Point.method(STATEMENT, "complete"));
        tap(statements.lastStep("onError"), Point.method(STATEMENT, "onError"));
    }

    private static final class Send extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object client, @Nullable Object a, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            Descriptor connection = Channels.descriptor(CHANNEL.of(CONNECTION.of(client)));
            if (connection != null) {
                Conversation.begin(connection, Framing.PROTOCOL);
            }
            return null;
        }
    }
}
