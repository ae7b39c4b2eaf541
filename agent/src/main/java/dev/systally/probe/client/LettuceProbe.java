package dev.systally.probe.client;

import dev.systally.config.Options;
import dev.systally.probe.Probe;
import dev.systally.probe.async.Errands;
import dev.systally.weave.Point;

/** Lettuce's reactive API, whose answers come mixed with those of other requests. Its other APIs need only Netty's probe. */
public final class LettuceProbe extends Probe {
    private static final String SUBSCRIPTION = "io/lettuce/core/RedisPublisher$RedisSubscription";

    @Override
    protected void setUp(Options options) {
        Errands commands = new Errands();
        tap(commands.made(), Point.method(SUBSCRIPTION, "<init>"));
        tap(commands.step("onNext"), Point.method(SUBSCRIPTION, "onNext"));
        tap(commands.lastStep("onAllDataRead"), Point.method(SUBSCRIPTION, "onAllDataRead"));
        tap(commands.lastStep("onError"), Point.method(SUBSCRIPTION, "onError"));
    }
}
