package dev.systally.probe.client;

import dev.systally.config.Options;
import dev.systally.probe.Probe;
import dev.systally.probe.async.Errands;
import dev.systally.runtime.hook.Advice;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/** Keeps the line of a Redisson command that waits for a connection. Its future keeps the request, and Netty's probe counts it. */
public final class RedissonProbe extends Probe {
    private static final String COMMAND = "org/redisson/command/RedisExecutor";

    private final Errands commands = new Errands();

    @Override
    protected void setUp(Options options) {
        tap(new Ask(), Point.method(COMMAND, "<init>"));
        tap(commands.lastStep("sendCommand"), Point.method(COMMAND, "sendCommand"));
    }

    private final class Ask extends Advice {
        @Override
        public void exit(Object token, @Nullable Object command, @Nullable Object result, @Nullable Throwable thrown) {
            commands.handOverLine(command);
        }
    }
}
