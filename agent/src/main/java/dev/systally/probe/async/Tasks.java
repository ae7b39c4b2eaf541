package dev.systally.probe.async;

import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import org.jspecify.annotations.Nullable;

/** The request of each task that waits to run. The probes share it, since one kind of task can run on another's pool. */
final class Tasks {
    /** Each value is a Request or a Timer. */
    private static final TaskMap<Object> WAITING = new TaskMap<>();

    private Tasks() {}

    /** Loads what a hand-over needs, so that no scheduler's thread has to. */
    static void prepare() {
        Object task = new Object();
        WAITING.put(task, Timer.class);
        WAITING.take(task);
    }

    /** Whether this thread carries virtual threads. Its tasks are their turns on it, which belong to no request. */
    static boolean onCarrier() {
        return Thread.currentThread().getClass().getName().equals("jdk.internal.misc.CarrierThread");
    }

    /** The request that this thread works for. */
    static @Nullable Request current() {
        return onCarrier() ? null : ThreadState.current().request();
    }

    /** What a task that this thread hands over is to work for. */
    static @Nullable Request forTask() {
        Request request = current();
        return request == null ? null : request.forTask();
    }

    /** Notes that a task is for this thread's request, if it has one. */
    static void handOver(@Nullable Object task) {
        Request request = task == null ? null : forTask();
        if (request != null && task != null) {
            WAITING.put(task, request);
        }
    }

    /**
     * The same for a task that runs after a delay. It counts only if the request is still open by then: otherwise a job
     * that schedules its own next run would stay with the request that scheduled its first.
     */
    static void handOverTimer(Object task, Request request) {
        if (!request.isEnded()) {
            WAITING.put(task, new Timer(request));
        }
    }

    static boolean noneWaits() {
        return WAITING.isEmpty();
    }

    static @Nullable Request take(@Nullable Object task) {
        return task == null ? null : requestOf(WAITING.take(task));
    }

    /** For a task that comes out of a queue, where one object may wait for several requests. */
    static @Nullable Request takeOldest(@Nullable Object task) {
        return task == null ? null : requestOf(WAITING.takeOldest(task));
    }

    static @Nullable Request peek(@Nullable Object task) {
        return task == null ? null : requestOf(WAITING.peek(task));
    }

    private static @Nullable Request requestOf(@Nullable Object value) {
        if (value instanceof Timer) {
            Request request = ((Timer) value).request;
            return request.isEnded() ? null : request;
        }
        return (Request) value;
    }

    private static final class Timer {
        final Request request;

        Timer(Request request) {
            this.request = request;
        }
    }
}
