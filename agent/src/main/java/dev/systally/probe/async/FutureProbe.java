package dev.systally.probe.async;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Probe;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.request.Errand;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/** CompletableFuture, on any executor. A stage is for the request that added it, whoever completes the one before. */
public final class FutureProbe extends Probe {
    private static final String NESTED = "java/util/concurrent/CompletableFuture$";

    /** The stages that run the application's code. */
    private static final String[] STAGES = {
        "UniApply",
        "UniAccept",
        "UniRun",
        "UniWhenComplete",
        "UniHandle",
        "UniExceptionally",
        "UniComposeExceptionally",
        "UniCompose",
        "BiApply",
        "BiAccept",
        "BiRun",
        "OrApply",
        "OrAccept",
        "OrRun"
    };

    @Override
    protected void setUp(Options options) {
        Tasks.prepare();
        Point[] made = new Point[STAGES.length];
        Point[] fired = new Point[STAGES.length];
        for (int i = 0; i < STAGES.length; i++) {
            made[i] = Point.method(NESTED + STAGES[i], "<init>");
            fired[i] = Point.method(NESTED + STAGES[i], "tryFire");
        }
        tap(new Made(), made);
        tap(new Fire(), fired);
        tap(new Made(), Point.method(NESTED + "AsyncSupply", "<init>"), Point.method(NESTED + "AsyncRun", "<init>"));
        tap(
                new SwitchingAdvice.ToTask(),
                Point.method(NESTED + "AsyncSupply", "run"),
                Point.method(NESTED + "AsyncRun", "run"));
        tap(new Delay(), Point.method(NESTED + "DelayedExecutor", "execute", 0));
    }

    private static final class Made extends Advice {
        @Override
        public void exit(Object token, @Nullable Object stage, @Nullable Object result, @Nullable Throwable thrown) {
            Tasks.handOver(stage);
        }
    }

    /** A stage may be tried several times before it runs. It drops its dependent future once it has. */
    private static final class Fire extends SwitchingAdvice {
        private final Members.FieldReader dependent = Members.field("dep");

        @Override
        public @Nullable Object enter(
                @Nullable Object stage, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            Request request = Tasks.peek(stage);
            if (request == null) {
                return null;
            }
            ThreadState thread = ThreadState.current();
            Request host = thread.request();
            Object token = host == null ? PROCEED : host == request ? host : new Guest(thread, host, request);
            thread.workFor(request);
            return token;
        }

        @Override
        public void exit(Object token, @Nullable Object stage, @Nullable Object result, @Nullable Throwable thrown)
                throws ReflectiveOperationException {
            super.exit(token instanceof Guest ? ((Guest) token).leave() : token, stage, result, thrown);
            if (dependent.of(stage) == null) {
                Tasks.take(stage);
            }
        }
    }

    /** A stage that runs on top of another request's frames, as when that frees a connection. None of those is its line. */
    private static final class Guest {
        private final Request host;
        private final @Nullable Errand hostsErrand;

        Guest(ThreadState thread, Request host, Request request) {
            this.host = host;
            hostsErrand = thread.errand;
            thread.errand = new Errand(request, null, "tryFire");
        }

        Request leave() {
            ThreadState.current().errand = hostsErrand;
            return host;
        }
    }

    /** What goes to {@code delayedExecutor} is a timer. */
    private static final class Delay extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object executor, @Nullable Object task, @Nullable Object b, @Nullable Object c) {
            Request request = Tasks.take(task);
            if (request != null && task != null) {
                Tasks.handOverTimer(task, request);
            }
            return null;
        }
    }
}
