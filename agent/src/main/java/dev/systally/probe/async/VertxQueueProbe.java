package dev.systally.probe.async;

import dev.systally.config.Options;
import dev.systally.probe.Probe;
import dev.systally.weave.Point;

/** Vert.x's ordered tasks. The pool gets one runner, which runs the tasks of many requests and must inherit none. */
public final class VertxQueueProbe extends Probe {
    private static final String QUEUE = "io/vertx/core/impl/TaskQueue";

    @Override
    protected void setUp(Options options) {
        Tasks.prepare();
        tap(new SwitchingAdvice.ToQueue(), Point.method(QUEUE, "execute(Ljava/lang/Runnable;", 0));
        tap(new SwitchingAdvice.ToTask(), Point.call(QUEUE, "run", "run()"));
    }
}
