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

/** OkHttp 3.14 to 5. Its calls on HTTP/1.1 are turns on a blocking socket, once their thread knows whose they are. */
public final class OkHttpProbe extends Probe {
    private static final String CALL = "okhttp3/internal/connection/RealCall$AsyncCall";
    private static final String CALL_OF_3 = "okhttp3/RealCall$AsyncCall";
    private static final String CONNECTION = "okhttp3/internal/connection/RealConnection";

    private static final FieldReader HTTP2 = Members.field("http2Connection");
    private static final FieldReader SOCKET = Members.field("rawSocket");

    @Override
    protected void setUp(Options options) {
        Errand.areRun = true;
        Errands calls = new Errands();
        tap(calls.made(), Point.method(CALL, "<init>"), Point.method(CALL_OF_3, "<init>"));
        tapIfShipped(calls.onlyStep("run"), Point.method(CALL, "run"));
        tapIfShipped(calls.onlyStep("execute"), Point.method(CALL_OF_3, "execute"));
        tapIfPresent(new Stream(), Point.method(CONNECTION, "newCodec$okhttp"), Point.method(CONNECTION, "newCodec"));
    }

    /** On HTTP/2 one thread reads the answers for all. */
    private static final class Stream extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object connection, @Nullable Object a, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            Descriptor socket = HTTP2.of(connection) == null ? null : Sockets.ofSocket(SOCKET.of(connection));
            if (socket != null) {
                Conversation.begin(socket, Framing.PROTOCOL);
            }
            return null;
        }
    }
}
