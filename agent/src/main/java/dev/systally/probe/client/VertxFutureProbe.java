package dev.systally.probe.client;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Probe;
import dev.systally.probe.async.Errands;
import dev.systally.runtime.hook.Advice;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/** The futures of Vert.x 4 and 5, by which its clients and pools answer. A listener is for the request that added it. */
public final class VertxFutureProbe extends Probe {
    private static final String FUTURE = "io/vertx/core/impl/future/FutureImpl";
    private static final String BASE = "io/vertx/core/impl/future/FutureBase";
    private static final String SEVERAL = FUTURE + "$ListenerArray";

    private static final FieldReader VALUE = Members.field("value");

    private final Errands listeners = new Errands();

    @Override
    protected void setUp(Options options) {
        tap(new Add(), Point.method(FUTURE, "addListener", 0));
        tapIfPresent(listeners.lastStep("emitSuccess"), Point.method(BASE, "emitSuccess", 1));
        tap(
                listeners.lastStep("emitResult"),
                Point.method(BASE, "emitResult(Ljava/lang/Object;", 2),
                Point.method(BASE, "emitFailure", 1));
        tapIfPresent(
                listeners.lastStep("onSuccess"),
                Point.call(SEVERAL, "*", "onSuccess"),
                Point.call(SEVERAL, "*", "onFailure"));
        tapIfPresent(listeners.lastStep("complete"), Point.call(SEVERAL, "*", "complete"));
    }

    private final class Add extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object future, @Nullable Object listener, @Nullable Object b, @Nullable Object c)
                throws IllegalAccessException {
            // A future that is complete calls its listener at once.
            if (VALUE.of(future) == null) {
                listeners.handOver(listener);
            }
            return null;
        }
    }
}
