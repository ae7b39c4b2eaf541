package dev.systally.probe.async;

import dev.systally.runtime.exchange.Origin;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.request.Errand;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import org.jspecify.annotations.Nullable;

/**
 * The objects that wait in a client's own queues, each with the request and the line that made it. A client runs the next
 * of them from inside whatever freed its connection, which is usually another request.
 *
 * <p>Each advice acts on the first argument that its point names, or with none on the receiver.
 */
public final class Errands {
    private final TaskMap<Errand> waiting = new TaskMap<>();

    /** Notes that the object is for this thread's request, if it has one. */
    public void handOver(@Nullable Object object) {
        ThreadState thread = ThreadState.current();
        Request request = thread.request();
        Request given = request == null || object == null ? null : request.forTask();
        if (request != null && given != null && object != null) {
            put(object, new Errand(given, Errand.areRun ? Errand.originOf(thread, request) : null, ""));
        }
    }

    /** The same, but only where there is a line to carry: something else carries the request. */
    public void handOverLine(@Nullable Object object) {
        if (Errand.areRun && object != null) {
            ThreadState thread = ThreadState.current();
            Request request = thread.request();
            Origin origin = request == null || request.isEnded() ? null : Errand.originOf(thread, request);
            if (origin != null && origin.site.application) {
                put(object, new Errand(request, origin, ""));
            }
        }
    }

    public void put(Object object, Errand errand) {
        waiting.put(object, errand);
    }

    public @Nullable Errand take(@Nullable Object object) {
        return object == null ? null : waiting.take(object);
    }

    public @Nullable Errand peek(@Nullable Object object) {
        return object == null ? null : waiting.peek(object);
    }

    public boolean noneWaits() {
        return waiting.isEmpty();
    }

    /** For a constructor: hands its object over. */
    public Advice made() {
        return new Made();
    }

    /** Runs the method for the object's errand, which is then done. Without one, the thread stays as it is. */
    public Advice lastStep(String method) {
        return new Step(method, true, false);
    }

    /** The same, where more steps follow. */
    public Advice step(String method) {
        return new Step(method, false, false);
    }

    /** The same as {@link #lastStep}, for objects that are all handed over: one that no request made is background work. */
    public Advice onlyStep(String method) {
        return new Step(method, true, true);
    }

    private final class Made extends Advice {
        @Override
        public void exit(Object token, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown) {
            handOver(self);
        }
    }

    private final class Step extends ErrandAdvice {
        private final String method;
        private final boolean last;
        private final boolean orBackground;

        Step(String method, boolean last, boolean orBackground) {
            this.method = method;
            this.last = last;
            this.orBackground = orBackground;
        }

        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object argument, @Nullable Object b, @Nullable Object c) {
            Object object = argument == null ? self : argument;
            Errand errand = last ? take(object) : peek(object);
            return errand != null || orBackground ? takeUp(errand, method) : null;
        }
    }
}
