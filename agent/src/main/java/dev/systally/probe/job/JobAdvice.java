package dev.systally.probe.job;

import dev.systally.config.Options;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.request.NestedRequest;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import org.jspecify.annotations.Nullable;

/** Makes a request of each call to a listener or a job, unless it is on the way of one that has begun. */
class JobAdvice extends Advice {
    private final JobNames names;
    private final String method;

    /** The method is the one that the handler's interface has. */
    JobAdvice(Options options, String method) {
        this.names = new JobNames(options);
        this.method = method;
    }

    /** The listener or job, from the receiver of what is tapped. */
    @Nullable
    Object handler(@Nullable Object self) throws IllegalAccessException {
        return self;
    }

    /** Whether the call is part of the request that the thread works for, as when a controller calls a listener itself. */
    boolean joins(Request open) {
        return true;
    }

    /** Spring's and RabbitMQ's own listeners only queue a message, or pass it to what is tapped next. */
    boolean begins(JobName name) {
        return !name.className.startsWith("org.springframework.") && !name.className.startsWith("com.rabbitmq.");
    }

    @Override
    public final @Nullable Object enter(
            @Nullable Object self, @Nullable Object a, @Nullable Object b, @Nullable Object c)
            throws ReflectiveOperationException {
        Request outer = ThreadState.current().request();
        Job unnamed = Job.unnamed();
        if (unnamed == null && outer != null && !outer.isEnded() && joins(outer)) {
            return null;
        }
        Object handler = handler(self);
        JobName name = handler == null ? null : names.of(handler, method);
        if (name == null || !begins(name)) {
            return null;
        }
        if (unnamed != null) {
            unnamed.offer(name);
            return null;
        }
        return new NestedRequest(new Job(name));
    }

    @Override
    public final void exit(Object nested, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown) {
        ((NestedRequest) nested).end();
    }
}
