package dev.systally.probe.job;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.async.TaskMap;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/**
 * Loops around a Kafka consumer's {@code poll}. What a thread does from a poll that brings records until its next is for
 * those records, each of which is a request. They share the calls evenly, since a loop may go through them in any way.
 */
public final class PollLoopProbe extends Probe {
    private static final String CONSUMER = "org/apache/kafka/clients/consumer/KafkaConsumer";
    private static final MethodCaller COUNT = Members.method("count");

    private final TaskMap<Loop> loops = new TaskMap<>();

    @Override
    protected void setUp(Options options) {
        tap(new Poll(), Point.method(CONSUMER, "poll(Ljava/time/Duration;"), Point.method(CONSUMER, "poll(J"));
        tap(new Close(), Point.method(CONSUMER, "close"));
    }

    /** The method that polls, the application's if it has one on the stack. Null where Spring's container does. */
    private static @Nullable JobName nameOfLoop() {
        JobName nearest = null;
        boolean pastPoll = false;
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            String className = frame.getClassName();
            if (className.endsWith(".KafkaMessageListenerContainer$ListenerConsumer")) {
                return null;
            } else if (className.endsWith(".clients.consumer.KafkaConsumer")) {
                pastPoll = true;
            } else if (pastPoll) {
                JobName name = new JobName(className, frame.getMethodName(), false);
                if (name.isFinal) {
                    return name;
                }
                nearest = nearest == null ? name : nearest;
            }
        }
        return nearest;
    }

    /** A pool may poll one consumer on any of its threads, and one thread may poll several. */
    private void endRecords(@Nullable Object consumer) {
        ThreadState thread = ThreadState.current();
        Request current = thread.request();
        if (current instanceof Records) {
            current.end();
            thread.workFor(null);
        }
        Loop loop = consumer == null ? null : loops.peek(consumer);
        Records last = loop == null ? null : loop.last;
        if (last != null) {
            last.end();
        }
    }

    private final class Poll extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object consumer, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            endRecords(consumer);
            Request outer = ThreadState.current().request();
            return outer == null || outer.isEnded() ? consumer : null;
        }

        @Override
        public void exit(Object consumer, @Nullable Object self, @Nullable Object polled, @Nullable Throwable thrown)
                throws ReflectiveOperationException {
            Object count = COUNT.of(polled);
            if (count == null || (Integer) count == 0 || stopped) {
                return;
            }
            Loop loop = loops.peek(consumer);
            if (loop == null) {
                loop = new Loop(nameOfLoop());
                loops.put(consumer, loop);
            }
            if (loop.name != null) {
                Records records = new Records(loop.name.route(), (Integer) count);
                loop.last = records;
                ThreadState.current().workFor(records);
            }
        }
    }

    private final class Close extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object consumer, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            endRecords(consumer);
            return null;
        }
    }

    private static final class Loop {
        final @Nullable JobName name;
        volatile @Nullable Records last;

        Loop(@Nullable JobName name) {
            this.name = name;
        }
    }

    private static final class Records extends Request {
        private final int count;

        Records(Route route, int count) {
            super(route);
            this.count = count;
        }

        @Override
        protected int standsFor() {
            return count;
        }
    }
}
