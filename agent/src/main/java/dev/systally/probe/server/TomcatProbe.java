package dev.systally.probe.server;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Probe;
import dev.systally.probe.http.ServedRequest;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.hook.Advice;
import dev.systally.weave.Point;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Tomcat 9 to 11. A request begins when the connector hands it to the container, and ends when its object is recycled,
 * which follows the last write on every path. No tapped method loops over requests, so an attach misses none.
 */
public final class TomcatProbe extends Probe {
    private static final String ADAPTER = "org/apache/catalina/connector/CoyoteAdapter";
    private static final String HTTP1 = "org/apache/coyote/http11/Http11Processor";

    private static final FieldReader METHOD = Members.field("methodMB", "method");
    private static final FieldReader URI = Members.field("uriMB");
    private static final FieldReader TYPE = Members.field("type");
    private static final FieldReader STRING = Members.field("strValue");
    private static final FieldReader CHUNK = Members.field("byteC");
    private static final FieldReader BYTES = Members.field("buff");
    private static final FieldReader START = Members.field("start");
    private static final FieldReader END = Members.field("end");
    private static final FieldReader PROCESSOR = Members.field("hook");
    private static final FieldReader STREAM = Members.fieldIfPresent("stream");
    private static final FieldReader WRAPPER = Members.field("socketWrapper");
    private static final FieldReader SOCKET = Members.field("socket");
    private static final FieldReader CHANNEL = Members.field("sc");
    private static final FieldReader REQUEST = Members.field("request");
    private static final FieldReader RESPONSE = Members.field("response");
    private static final FieldReader STATUS = Members.field("status");
    private static final FieldReader TASK_REQUEST = Members.field("coyoteRequest");
    private static final FieldReader FILE = Members.field("sendfileData");

    // The types of a MessageBytes.
    private static final int HOLDS_STRING = 1;
    private static final int HOLDS_BYTES = 2;

    private final OpenRequests exchanges = new OpenRequests();

    @Override
    protected void setUp(Options options) {
        tap(new Begin(), Point.method(ADAPTER, "service", 0));
        tap(new Resume(), Point.method(ADAPTER, "asyncDispatch", 0));
        tap(new End(), Point.method("org/apache/coyote/Request", "recycle"));
        tapIfPresent(new EndStream(), Point.method("org/apache/coyote/http2/StreamProcessor", "recycle"));
        tapIfPresent(new Start(), Point.method("org/apache/catalina/core/AsyncContextImpl$RunnableWrapper", "run"));
        tapIfPresent(new ChooseFile(), Point.call(HTTP1, "prepareSendfile", "createSendfileData", Point.CALLER));
        tapIfPresent(
                new SendFile(), Point.method("org/apache/tomcat/util/net/NioEndpoint$Poller", "processSendfile", 1));
    }

    /** In some versions toString() turns the bytes into a string for good, and Tomcat then skips normalising them. */
    private static @Nullable Object text(@Nullable Object messageBytes) throws IllegalAccessException {
        if (messageBytes == null || messageBytes instanceof String) {
            return messageBytes;
        }
        int type = TYPE.intOf(messageBytes);
        if (type != HOLDS_BYTES) {
            return type == HOLDS_STRING ? STRING.of(messageBytes) : messageBytes.toString();
        }
        Object chunk = CHUNK.of(messageBytes);
        Object bytes = BYTES.of(chunk);
        int start = START.intOf(chunk);
        return bytes == null
                ? null
                : new String((byte[]) bytes, start, END.intOf(chunk) - start, StandardCharsets.UTF_8);
    }

    /** The APR connector's socket is a native pointer, and its calls are not seen. */
    private static @Nullable Descriptor connection(@Nullable Object processor) throws IllegalAccessException {
        Object socket = SOCKET.of(WRAPPER.of(processor));
        return socket instanceof Long ? null : OpenRequests.connection(CHANNEL.of(socket));
    }

    private void end(@Nullable Object exchange) throws IllegalAccessException {
        ServedRequest request = exchanges.take(exchange);
        if (request != null) {
            OpenRequests.end(request, STATUS.intOf(RESPONSE.of(exchange)));
        }
    }

    private final class Begin extends ServingAdvice {
        @Override
        protected @Nullable ServedRequest request(@Nullable Object self, @Nullable Object exchange, @Nullable Object b)
                throws ReflectiveOperationException {
            Object processor = PROCESSOR.of(exchange);
            if (exchange == null || processor == null) {
                return null;
            }
            boolean shared = STREAM.of(processor) != null;
            return exchanges.begin(
                    exchange, text(METHOD.of(exchange)), text(URI.of(exchange)), connection(processor), shared);
        }
    }

    private final class Resume extends ServingAdvice {
        @Override
        protected @Nullable ServedRequest request(
                @Nullable Object self, @Nullable Object exchange, @Nullable Object b) {
            return exchanges.find(exchange);
        }
    }

    /** AsyncContext.start. */
    private final class Start extends ServingAdvice {
        @Override
        protected @Nullable ServedRequest request(@Nullable Object task, @Nullable Object a, @Nullable Object b)
                throws IllegalAccessException {
            return exchanges.find(TASK_REQUEST.of(task));
        }
    }

    private final class End extends Advice {
        @Override
        public @Nullable Object enter(@Nullable Object self, @Nullable Object a, @Nullable Object b, @Nullable Object c)
                throws IllegalAccessException {
            end(self);
            return null;
        }
    }

    /** HTTP/2 may throw its request objects away instead of recycling them. */
    private final class EndStream extends Advice {
        @Override
        public @Nullable Object enter(@Nullable Object self, @Nullable Object a, @Nullable Object b, @Nullable Object c)
                throws IllegalAccessException {
            end(REQUEST.of(self));
            return null;
        }
    }

    /** A large static file is sent only after the request's object is recycled, so the request goes with the file. */
    private final class ChooseFile extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object wrapper, @Nullable Object processor, @Nullable Object b, @Nullable Object c) {
            return wrapper != null && wrapper.getClass().getName().endsWith("$NioSocketWrapper") ? processor : null;
        }

        @Override
        public void exit(Object processor, @Nullable Object self, @Nullable Object file, @Nullable Throwable thrown)
                throws IllegalAccessException {
            exchanges.move(REQUEST.of(processor), file);
        }
    }

    private final class SendFile extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object wrapper, @Nullable Object b, @Nullable Object c)
                throws IllegalAccessException {
            return FILE.of(wrapper);
        }

        @Override
        public void exit(Object file, @Nullable Object self, @Nullable Object state, @Nullable Throwable thrown) {
            ServedRequest request = "PENDING".equals(String.valueOf(state)) ? null : exchanges.take(file);
            if (request != null) {
                request.end(0);
            }
        }
    }
}
