package dev.systally.probe.netty;

import dev.systally.probe.Members;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.http.ServedRequest;
import dev.systally.probe.server.ServingAdvice;
import org.jspecify.annotations.Nullable;

/** Serves the request whose turn it is on a channel: that of the tap's argument, or with none, of its receiver. */
final class AnsweringAdvice extends ServingAdvice {
    private static final MethodCaller CHANNEL = Members.method("channel");

    @Override
    protected @Nullable ServedRequest request(@Nullable Object self, @Nullable Object argument, @Nullable Object b)
            throws ReflectiveOperationException {
        return Channels.unanswered(CHANNEL.of(argument == null ? self : argument));
    }
}
