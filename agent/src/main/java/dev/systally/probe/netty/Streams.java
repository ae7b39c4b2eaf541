package dev.systally.probe.netty;

import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.async.TaskMap;
import dev.systally.probe.http.ServedRequest;
import org.jspecify.annotations.Nullable;

/** The request of each HTTP/2 stream that a Netty server has open. */
final class Streams {
    private static final MethodCaller FRAME_STREAM = Members.methodIfPresent("stream");
    private static final FieldReader STREAM = Members.fieldIfPresent("stream");

    private static final TaskMap<ServedRequest> OPEN = new TaskMap<>();

    private Streams() {}

    static void open(Object stream, ServedRequest request) {
        OPEN.put(stream, request);
    }

    static @Nullable ServedRequest find(@Nullable Object stream) {
        return stream == null ? null : OPEN.peek(stream);
    }

    /** For the child channel that Netty's multiplexer makes for each stream. */
    static @Nullable ServedRequest ofChannel(@Nullable Object channel) throws ReflectiveOperationException {
        return find(STREAM.of(FRAME_STREAM.of(channel)));
    }

    static void close(@Nullable Object stream) {
        ServedRequest request = stream == null ? null : OPEN.take(stream);
        if (request != null) {
            request.end(0);
        }
    }
}
