package dev.systally.probe.netty;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.http.ServedRequest;
import dev.systally.probe.server.ServingAdvice;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.hook.Advice;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/** Netty's HTTP/2. A stream is a request, from its headers until it closes. The connection's frames belong to none. */
public final class Http2Probe extends Probe {
    private static final String HTTP2 = "io/netty/handler/codec/http2/";
    private static final String HANDLER = HTTP2 + "Http2ConnectionHandler";
    private static final String READER = HTTP2 + "DefaultHttp2ConnectionDecoder$FrameReadListener";
    private static final String HEADERS =
            "onHeadersRead(Lio/netty/channel/ChannelHandlerContext;IL" + HTTP2 + "Http2Headers;IS";

    /** The stream that answers the HTTP/1.1 request which asked for the upgrade. */
    private static final Integer FIRST_STREAM = 1;

    private static final FieldReader DECODER = Members.field("this$0");
    private static final MethodCaller CONNECTION = Members.method("connection");
    private static final MethodCaller STREAM = Members.method("stream", int.class);
    private static final MethodCaller CHANNEL = Members.method("channel");
    private static final MethodCaller METHOD = Members.method("method");
    private static final MethodCaller PATH = Members.method("path");
    private static final MethodCaller STATUS = Members.method("status");

    @Override
    protected void setUp(Options options) {
        tap(new Share(), Point.method(HANDLER, "decode", 0));
        tap(new Upgrade(), Point.method(HANDLER, "onHttpServerUpgrade"));
        tap(new Headers(), Point.call(READER, HEADERS, HEADERS, Point.CALLER, 1, 2));
        tap(new Data(), Point.method(READER, "onDataRead", 1));
        tap(new Respond(), Point.method(HTTP2 + "DefaultHttp2ConnectionEncoder", "writeHeaders0", 1, 2));
        tap(new Close(), Point.method(HTTP2 + "DefaultHttp2Connection", "notifyClosed", 0));
    }

    static @Nullable Object stream(@Nullable Object coder, @Nullable Object id) throws ReflectiveOperationException {
        return id == null ? null : STREAM.of(CONNECTION.of(coder), id);
    }

    private static int codeOf(String status) {
        try {
            return Integer.parseInt(status);
        } catch (NumberFormatException none) {
            return 0;
        }
    }

    /** Frames carry many requests, whichever of them asked the event loop to flush. */
    private static final class Share extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object handler, @Nullable Object context, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            Descriptor descriptor = Channels.descriptor(CHANNEL.of(context));
            if (descriptor != null) {
                descriptor.share();
            }
            return null;
        }
    }

    private static final class Upgrade extends Advice {
        @Override
        public void exit(Object token, @Nullable Object handler, @Nullable Object result, @Nullable Throwable thrown)
                throws ReflectiveOperationException {
            ServedRequest request = ServedRequest.current();
            Object stream = stream(handler, FIRST_STREAM);
            if (request != null && stream != null) {
                Streams.open(stream, request);
            }
        }
    }

    private static final class Headers extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object listener, @Nullable Object reader, @Nullable Object id, @Nullable Object headers)
                throws ReflectiveOperationException {
            // gRPC's own transport is left to its probe, which knows when the handler has finished.
            if (headers == null || headers.getClass().getName().contains("GrpcHttp2")) {
                return null;
            }
            Object stream = stream(DECODER.of(reader), id);
            ServedRequest request = Streams.find(stream);
            // Only a request has a method: a response, which a client reads here, and trailers have none.
            Object method = request == null ? METHOD.of(headers) : null;
            if (method != null && stream != null) {
                request = new ServedRequest(method.toString(), String.valueOf(PATH.of(headers)));
                Streams.open(stream, request);
            }
            return ServingAdvice.begin(request);
        }

        @Override
        public void exit(Object token, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown) {
            ServingAdvice.restore(token);
        }
    }

    private static final class Data extends ServingAdvice {
        @Override
        protected @Nullable ServedRequest request(@Nullable Object reader, @Nullable Object id, @Nullable Object b)
                throws ReflectiveOperationException {
            return Streams.find(stream(DECODER.of(reader), id));
        }
    }

    private static final class Respond extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object encoder, @Nullable Object id, @Nullable Object headers, @Nullable Object c)
                throws ReflectiveOperationException {
            ServedRequest request = Streams.find(stream(encoder, id));
            if (request != null && !request.isSettled()) {
                String status = String.valueOf(STATUS.of(headers));
                // 100 Continue and its kin come before the real response.
                if (!status.startsWith("1")) {
                    request.settle(codeOf(status));
                }
            }
            return null;
        }
    }

    private static final class Close extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object connection, @Nullable Object stream, @Nullable Object b, @Nullable Object c) {
            return stream;
        }

        @Override
        public void exit(Object stream, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown) {
            Streams.close(stream);
        }
    }
}
