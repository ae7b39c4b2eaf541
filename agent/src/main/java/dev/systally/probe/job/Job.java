package dev.systally.probe.job;

import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import org.jspecify.annotations.Nullable;

/** One message or one run of a job. The first of the application's own handlers that it reaches names it. */
final class Job extends Request {
    private volatile JobName name;

    Job(JobName first) {
        name = first;
        offer(first);
    }

    /** The one that this thread is working for, if it is still on its way to the application's handler. */
    static @Nullable Job unnamed() {
        Request request = ThreadState.current().request();
        return request instanceof Job && !request.isSettled() ? (Job) request : null;
    }

    /** A library's handler may only pass it on, so that name waits for the end. */
    void offer(JobName next) {
        name = next;
        if (next.isFinal) {
            settleUnnamed();
        }
    }

    @Override
    protected void settleUnnamed() {
        settle(name.route());
    }

    @Override
    public int shape() {
        return name.hashCode() | 1;
    }
}
