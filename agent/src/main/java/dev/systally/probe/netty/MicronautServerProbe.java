package dev.systally.probe.netty;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.http.ServedRequest;
import dev.systally.probe.server.ServingAdvice;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/** Micronaut's server, which holds a request back until its body has come, or the read that brought its head is over. */
public final class MicronautServerProbe extends Probe {
    private static final MethodCaller CHANNEL = Members.method("channel");
    private static final FieldReader STREAM = Members.fieldIfPresent("stream");

    @Override
    protected void setUp(Options options) {
        tap(
                new Accept(),
                Point.method(
                        "io/micronaut/http/server/netty/RoutingInBoundHandler", "accept(Lio/netty/channel/", 0, 3));
    }

    private static final class Accept extends ServingAdvice {
        @Override
        protected @Nullable ServedRequest request(
                @Nullable Object self, @Nullable Object context, @Nullable Object response)
                throws ReflectiveOperationException {
            ServedRequest ofStream = Streams.find(STREAM.of(response));
            PipelinedRequests connection = ofStream == null ? Channels.find(CHANNEL.of(context)) : null;
            return connection == null ? ofStream : connection.reading();
        }
    }
}
