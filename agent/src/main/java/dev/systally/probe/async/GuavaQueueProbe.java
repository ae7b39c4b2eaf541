package dev.systally.probe.async;

import dev.systally.config.Options;
import dev.systally.probe.Probe;
import dev.systally.weave.Point;

/** Guava's sequential executor. The pool gets one runner, which runs the tasks of many requests and must inherit none. */
public final class GuavaQueueProbe extends Probe {
    private static final String QUEUE = "com/google/common/util/concurrent/SequentialExecutor";

    @Override
    protected void setUp(Options options) {
        Tasks.prepare();
        // Releases differ in whether they wrap the task, so this is where it enters the queue.
        tapIfPresent(new ServerPoolProbe.Execute(), Point.call(QUEUE, "execute", "add(Ljava/lang/Object;", 0));
        tapIfPresent(new SwitchingAdvice.ToNone(), Point.call(QUEUE, "*", "execute(Ljava/lang/Runnable;"));
        tapIfPresent(new SwitchingAdvice.ToTask(), Point.call(QUEUE + "$QueueWorker", "workOnQueue", "run()"));
    }
}
