package dev.systally.probe.netty;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.async.ErrandAdvice;
import dev.systally.probe.async.Errands;
import dev.systally.runtime.fd.Conversation;
import dev.systally.runtime.fd.Conversation.Framing;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.request.Errand;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/** Any client on Netty's HTTP/2. Each stream is an exchange, and its frames are passed on for the request that opened it. */
public final class Http2ClientProbe extends Probe {
    private static final String HTTP2 = "io/netty/handler/codec/http2/";
    private static final String READER = HTTP2 + "DefaultHttp2ConnectionDecoder$FrameReadListener";
    private static final String[] GRPC = {"io/grpc/netty/", "io/grpc/netty/shaded/io/grpc/netty/"};

    private static final FieldReader DECODER = Members.field("this$0");
    private static final MethodCaller CHANNEL = Members.method("channel");

    private final Errands errands = new Errands();

    @Override
    protected void setUp(Options options) {
        tapIfShipped(new Open(), Point.method(HTTP2 + "DefaultHttp2ConnectionEncoder", "writeHeaders0", 0, 1));
        tapIfShipped(new Frame("onHeadersRead"), Point.method(READER, "onHeadersRead", 1));
        tapIfShipped(new Frame("onDataRead"), Point.method(READER, "onDataRead", 1));
        tapIfShipped(
                errands.lastStep("notifyClosed"), Point.method(HTTP2 + "DefaultHttp2Connection", "notifyClosed", 0));
        // gRPC has a queue of its own, which one task drains for all calls.
        for (String grpc : GRPC) {
            tapIfShipped(errands.made(), Point.method(grpc + "CreateStreamCommand", "<init>"));
            tapIfShipped(
                    errands.onlyStep("createStream"), Point.method(grpc + "NettyClientHandler", "createStream", 0));
        }
    }

    private final class Open extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object encoder, @Nullable Object context, @Nullable Object id, @Nullable Object c)
                throws ReflectiveOperationException {
            Descriptor connection = ClientProbe.clientOf(CHANNEL.of(context));
            Errand errand = connection == null ? null : Conversation.begin(connection, Framing.PROTOCOL);
            return errand == null || errand.request == null ? null : new Opening(errand, id);
        }

        @Override
        public void exit(Object token, @Nullable Object encoder, @Nullable Object result, @Nullable Throwable thrown)
                throws ReflectiveOperationException {
            Object stream = Http2Probe.stream(encoder, ((Opening) token).id);
            if (stream != null) {
                errands.put(stream, ((Opening) token).errand);
            }
        }
    }

    private static final class Opening {
        final Errand errand;
        final @Nullable Object id;

        Opening(Errand errand, @Nullable Object id) {
            this.errand = errand;
            this.id = id;
        }
    }

    private final class Frame extends ErrandAdvice {
        private final String method;

        Frame(String method) {
            this.method = method;
        }

        @Override
        public @Nullable Object enter(
                @Nullable Object reader, @Nullable Object id, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            Errand errand = errands.noneWaits() ? null : errands.peek(Http2Probe.stream(DECODER.of(reader), id));
            return errand == null ? null : takeUp(errand, method);
        }
    }
}
