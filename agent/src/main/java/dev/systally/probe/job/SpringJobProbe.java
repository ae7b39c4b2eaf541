package dev.systally.probe.job;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Probe;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.request.Request;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/** Spring's {@code @Scheduled} methods, and its listener containers for Kafka, JMS and RabbitMQ. */
public final class SpringJobProbe extends Probe {
    private static final String SPRING = "org/springframework/";
    private static final String KAFKA = SPRING + "kafka/listener/KafkaMessageListenerContainer$ListenerConsumer";
    private static final String CONTAINER = "/listener/AbstractMessageListenerContainer";

    @Override
    protected void setUp(Options options) {
        tapIfShipped(
                new Run(options, "run"), Point.method(SPRING + "scheduling/support/ScheduledMethodRunnable", "run"));
        tapIfShipped(new Container(options, "genericListener"), Point.method(KAFKA, "doInvokeRecordListener"));
        tapIfShipped(new Container(options, "genericListener"), Point.method(KAFKA, "doInvokeBatchListener"));
        tapIfShipped(
                new Container(options, "messageListener"),
                Point.method(SPRING + "jms" + CONTAINER, "doExecuteListener"));
        tapIfShipped(
                new Container(options, "messageListener"),
                Point.method(SPRING + "amqp/rabbit" + CONTAINER, "executeListener"));
        tapIfShipped(
                new Choose(options),
                Point.method(SPRING + "messaging/handler/invocation/InvocableHandlerMethod", "invoke"));
    }

    /** The thread is the scheduler's or the container's, whichever request happened to start it. */
    private static class Run extends JobAdvice {
        Run(Options options, String method) {
            super(options, method);
        }

        @Override
        final boolean joins(Request open) {
            return false;
        }

        /** A template listens for the replies to its own requests. */
        @Override
        final boolean begins(JobName name) {
            return name.isFinal || !(name.className.endsWith("Template") || name.className.contains(".DirectReplyTo"));
        }
    }

    private static final class Container extends Run {
        private final FieldReader listener;

        Container(Options options, String field) {
            super(options, "onMessage");
            listener = Members.field(field);
        }

        @Override
        @Nullable
        Object handler(@Nullable Object container) throws IllegalAccessException {
            return listener.of(container);
        }
    }

    /** A listener on a class chooses its method by the message's type. */
    private static final class Choose extends Advice {
        private final JobNames names;

        Choose(Options options) {
            names = new JobNames(options);
        }

        @Override
        public @Nullable Object enter(
                @Nullable Object handler, @Nullable Object a, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            Job job = Job.unnamed();
            if (job != null && handler != null) {
                job.offer(names.of(handler, "invoke"));
            }
            return null;
        }
    }
}
