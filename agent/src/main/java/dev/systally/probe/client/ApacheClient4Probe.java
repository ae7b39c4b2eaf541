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
import dev.systally.weave.Point;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Apache HttpAsyncClient 4. Each call has a handler, which the reactor's thread asks for the request to send. */
public final class ApacheClient4Probe extends Probe {
    private static final String HANDLER = "org/apache/http/impl/nio/client/DefaultClientExchangeHandlerImpl";

    private static final FieldReader LEASE = Members.field("managedConnRef");

    /** Gives null once the call is cancelled, where the lease's other methods throw. */
    private static final MethodCaller CONNECTION = Members.methodIfPresent("getConnection");

    private static final MethodCaller SESSION = Members.method("getIOSession");
    private static final MethodCaller SOCKET = Members.methodIfPresent("getSocket");

    @Override
    protected void setUp(Options options) {
        Errand.areRun = true;
        Errands calls = new Errands();
        tap(calls.made(), Point.method(HANDLER, "<init>"));
        tap(new Send(calls), Point.method(HANDLER, "generateRequest"));
    }

    private static @Nullable Descriptor socketOf(@Nullable Object handler) throws ReflectiveOperationException {
        AtomicReference<?> lease = (AtomicReference<?>) LEASE.of(handler);
        Socket socket = lease == null ? null : (Socket) SOCKET.of(SESSION.of(CONNECTION.of(lease.get())));
        return socket == null ? null : Sockets.ofChannel(socket.getChannel());
    }

    private static final class Send extends Advice {
        private final Errands calls;

        Send(Errands calls) {
            this.calls = calls;
        }

        @Override
        public void exit(Object token, @Nullable Object handler, @Nullable Object request, @Nullable Throwable thrown)
                throws ReflectiveOperationException {
            Descriptor socket = request == null ? null : socketOf(handler);
            if (socket != null) {
                Errand asked = calls.take(handler);
                Errand errand = asked == null ? new Errand(null, null, "") : asked;
                Conversation.on(socket).ask(errand, Framing.PROTOCOL);
                errand.count(socket.target);
            }
        }
    }
}
