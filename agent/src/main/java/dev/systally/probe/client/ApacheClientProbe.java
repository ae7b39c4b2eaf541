package dev.systally.probe.client;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Probe;
import dev.systally.probe.Sockets;
import dev.systally.probe.async.Errands;
import dev.systally.runtime.fd.Conversation;
import dev.systally.runtime.fd.Conversation.Framing;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.request.Errand;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/**
 * The asynchronous client of Apache HttpClient 5. Each call has a runtime of its own, which is made on the caller's thread
 * and, once it has a connection, puts a command in that one's queue.
 */
public final class ApacheClientProbe extends Probe {
    private static final String RUNTIME = "org/apache/hc/client5/http/impl/async/InternalHttpAsyncExecRuntime";
    private static final String HTTP2_RUNTIME = "org/apache/hc/client5/http/impl/async/InternalH2AsyncExecRuntime";

    private static final FieldReader CHANNEL = Members.field("channel");

    @Override
    protected void setUp(Options options) {
        Errand.areRun = true;
        Errands calls = new Errands();
        tapIfPresent(calls.made(), Point.method(RUNTIME, "<init>"), Point.method(HTTP2_RUNTIME, "<init>"));
        tapIfPresent(
                calls.onlyStep("execute"), Point.method(RUNTIME, "execute"), Point.method(HTTP2_RUNTIME, "execute"));
        tap(new Send(), Point.method("org/apache/hc/core5/reactor/IOSessionImpl", "enqueue", 0));
    }

    /** Pings and shutdowns wait in the same queue. */
    private static final class Send extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object session, @Nullable Object command, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            boolean asks = command != null && command.getClass().getName().endsWith(".RequestExecutionCommand");
            Descriptor socket = asks ? Sockets.ofChannel(CHANNEL.of(session)) : null;
            if (socket != null) {
                Conversation.begin(socket, Framing.PROTOCOL);
            }
            return null;
        }
    }
}
