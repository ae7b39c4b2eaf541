package dev.systally.probe.netty;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.Subtypes;
import dev.systally.probe.http.ServedRequest;
import dev.systally.probe.server.ServingAdvice;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.request.Request;
import dev.systally.weave.Point;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Netty 4.1 and 4.2, on any transport. A request begins when its head is decoded, and ends when the last part of its
 * response has been encoded and the channel has nothing left to write.
 */
public final class HttpProbe extends Probe {
    private static final String HTTP = "io/netty/handler/codec/http/";
    private static final String OUTBOUND = "io/netty/channel/ChannelOutboundBuffer";
    private static final String CONTEXT = "(Lio/netty/channel/ChannelHandlerContext;";

    /** The target of the request that the decoder makes up for bytes that it cannot parse. */
    private static final String MALFORMED = "/bad-request";

    private static final Subtypes REQUEST = new Subtypes(HTTP + "HttpRequest");
    private static final Subtypes RESPONSE = new Subtypes(HTTP + "HttpResponse");
    private static final Subtypes LAST = new Subtypes(HTTP + "LastHttpContent");

    private static final MethodCaller CHANNEL = Members.method("channel");
    private static final MethodCaller METHOD = Members.method("method");
    private static final MethodCaller URI = Members.method("uri");
    private static final MethodCaller STATUS = Members.method("status");
    private static final MethodCaller CODE = Members.method("code");
    private static final MethodCaller HEADERS = Members.method("headers");
    private static final MethodCaller HEADER = Members.method("get", String.class);
    private static final FieldReader OWNER = Members.field("channel");
    private static final FieldReader PENDING = Members.field("totalPendingSize");

    @Override
    protected void setUp(Options options) {
        Request.expected = true;
        tap(new Written(), Point.method(OUTBOUND, "remove()"));
        tap(new Close(), Point.method(OUTBOUND, "close(Ljava/lang/Throwable;"));
        // A client such as Lettuce brings Netty without these codecs.
        tapIfShipped(new Decode(), Point.method(HTTP + "HttpObjectDecoder", "decode", 0, 2));
        tapIfShipped(new Encode(), Point.method(HTTP + "HttpObjectEncoder", "encode" + CONTEXT, 0, 1));
        String fire = "fireChannelRead" + CONTEXT + "Lio/netty/handler/codec/CodecOutputList;";
        tapIfShipped(new Deliver(), Point.method("io/netty/handler/codec/ByteToMessageDecoder", fire, 0));
    }

    private static final class Decode extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object decoder, @Nullable Object context, @Nullable Object out, @Nullable Object c) {
            return out instanceof List ? new Decoding(context, (List<?>) out) : null;
        }

        @Override
        public void exit(Object token, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown)
                throws ReflectiveOperationException {
            Decoding decoding = (Decoding) token;
            for (int i = decoding.before; i < decoding.out.size(); i++) {
                Object message = decoding.out.get(i);
                Object channel = REQUEST.include(message) ? CHANNEL.of(decoding.context) : null;
                if (channel != null) {
                    String target = String.valueOf(URI.of(message));
                    Channels.open(channel)
                            .begin(String.valueOf(METHOD.of(message)), target.equals(MALFORMED) ? "*" : target);
                }
            }
        }
    }

    private static final class Decoding {
        final @Nullable Object context;
        final List<?> out;
        final int before;

        Decoding(@Nullable Object context, List<?> out) {
            this.context = context;
            this.out = out;
            this.before = out.size();
        }
    }

    /** The decoder passes on what it has decoded, and the application's handlers run inside that call. */
    private static final class Deliver extends ServingAdvice {
        @Override
        protected @Nullable ServedRequest request(@Nullable Object self, @Nullable Object context, @Nullable Object b)
                throws ReflectiveOperationException {
            PipelinedRequests connection = Channels.find(CHANNEL.of(context));
            return connection == null ? null : connection.reading();
        }
    }

    private static final class Encode extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object encoder, @Nullable Object context, @Nullable Object message, @Nullable Object c)
                throws ReflectiveOperationException {
            boolean head = RESPONSE.include(message);
            boolean last = LAST.include(message);
            PipelinedRequests connection = head || last ? Channels.find(CHANNEL.of(context)) : null;
            if (connection != null) {
                Object status = head ? CODE.of(STATUS.of(message)) : null;
                if (Integer.valueOf(PipelinedRequests.SWITCHING_PROTOCOLS).equals(status)
                        && "h2c".equals(HEADER.of(HEADERS.of(message), "upgrade"))) {
                    connection.switchToHttp2();
                } else {
                    connection.respond(status == null ? 0 : (Integer) status, last);
                }
            }
            return null;
        }
    }

    /** One buffer has been written whole. */
    private static final class Written extends Advice {
        @Override
        public void exit(Object token, @Nullable Object outbound, @Nullable Object result, @Nullable Throwable thrown)
                throws IllegalAccessException {
            PipelinedRequests connection = Channels.find(OWNER.of(outbound));
            if (connection != null && Long.valueOf(0).equals(PENDING.of(outbound))) {
                connection.drained();
            }
        }
    }

    private static final class Close extends Advice {
        @Override
        public void exit(Object token, @Nullable Object outbound, @Nullable Object result, @Nullable Throwable thrown)
                throws IllegalAccessException {
            Channels.close(OWNER.of(outbound));
        }
    }
}
