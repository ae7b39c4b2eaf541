package dev.systally.probe.client;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.Sockets;
import dev.systally.probe.async.Errands;
import dev.systally.runtime.fd.Conversation;
import dev.systally.runtime.fd.Conversation.Framing;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.request.Errand;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import dev.systally.weave.Point;
import java.lang.instrument.UnmodifiableClassException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Kafka's producer. How records fall into batches depends on timing, so an exchange is a run of sends, which ends when
 * their thread waits for an outcome. It is counted when its first record goes out, since only then is its broker known.
 */
public final class KafkaProducerProbe extends Probe {
    private static final String PRODUCER = "org/apache/kafka/clients/producer/";
    private static final String INTERNALS = PRODUCER + "internals/";
    private static final String FUTURE = "java/util/concurrent/CompletableFuture";

    private static final FieldReader TRANSPORT = Members.field("transportLayer");
    private static final MethodCaller CHANNEL = Members.method("socketChannel");

    /** The request whose run of sends a thread is in, or {@link #NO_REQUEST}. Null when the next send begins one. */
    private static final ThreadLocal<@Nullable Object> RUN = new ThreadLocal<>();

    private static final Object NO_REQUEST = new Object();

    /** The run that the send in hand begins, until its record is in a batch. */
    private static final ThreadLocal<@Nullable Errand> BEGUN = new ThreadLocal<>();

    /** The batches of the request to a broker that the sender is putting together. */
    private static final ThreadLocal<@Nullable Object> SENDING = new ThreadLocal<>();

    /** By batch: the runs that begin in it. */
    private final Errands runs = new Errands();

    /** By batch: a request that has a record in it, for the syscalls of a batch in which no run begins. */
    private final Errands owners = new Errands();

    private final Errands callbacks = new Errands();

    private volatile boolean seesFutures;

    @Override
    protected void setUp(Options options) {
        tap(new Ask(), Point.method(PRODUCER + "KafkaProducer", "send"));
        tap(new Append(), Point.method(INTERNALS + "ProducerBatch", "tryAppend"));
        tap(new Listen(), Point.method(INTERNALS + "ProducerBatch$Thunk", "<init>", 0));
        tap(
                callbacks.lastStep("completeFutureAndFireCallbacks"),
                Point.call(INTERNALS + "ProducerBatch", "completeFutureAndFireCallbacks", "onCompletion"));
        tap(new Produce(), Point.method(INTERNALS + "Sender", "sendProduceRequest", 4));
        tap(new Send(), Point.method("org/apache/kafka/common/network/KafkaChannel", "setSend"));
        tap(
                new Wait(),
                Point.method(INTERNALS + "FutureRecordMetadata", "get"),
                Point.call(INTERNALS + "ProducerBatch", "completeFutureAndFireCallbacks", "onCompletion"),
                Point.method(PRODUCER + "KafkaProducer", "flush"),
                Point.method(PRODUCER + "KafkaProducer", "commitTransaction"));
        tapIfPresent(new Template(), Point.method("org/springframework/kafka/core/KafkaTemplate", "doSend"));
        tapIfPresent(new WaitForTemplate(), Point.method(FUTURE, "get"), Point.method(FUTURE, "join"));
    }

    /** Takes the line here, since the way on to a batch differs with whether another thread has begun one. */
    private static final class Ask extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            ThreadState thread = ThreadState.current();
            Request request = thread.request();
            Object run = request == null ? NO_REQUEST : request;
            if (RUN.get() == run) {
                return null;
            }
            RUN.set(run);
            BEGUN.set(Errand.of(thread));
            return PROCEED;
        }

        /** A send that was refused begins no run. */
        @Override
        public void exit(Object token, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown) {
            if (BEGUN.get() != null) {
                BEGUN.set(null);
                RUN.set(null);
            }
        }
    }

    /** Runs under the lock of the batch's partition. */
    private final class Append extends Advice {
        @Override
        public void exit(Object token, @Nullable Object batch, @Nullable Object future, @Nullable Throwable thrown) {
            if (future == null || batch == null) {
                return;
            }
            Request request = ThreadState.current().request();
            Errand begun = BEGUN.get();
            if (begun != null) {
                BEGUN.set(null);
                runs.put(batch, begun);
            } else if (request != null && owners.peek(batch) == null) {
                owners.put(batch, new Errand(request, null, ""));
            }
        }
    }

    private final class Listen extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object thunk, @Nullable Object callback, @Nullable Object b, @Nullable Object c) {
            Request request = ThreadState.current().request();
            Request given = request == null ? null : request.forTask();
            if (given != null && callback != null) {
                callbacks.put(callback, new Errand(given, null, ""));
            }
            return null;
        }
    }

    private static final class Produce extends Advice {
        @Override
        public Object enter(@Nullable Object sender, @Nullable Object batches, @Nullable Object b, @Nullable Object c) {
            SENDING.set(batches);
            return PROCEED;
        }

        @Override
        public void exit(Object token, @Nullable Object sender, @Nullable Object result, @Nullable Throwable thrown) {
            SENDING.set(null);
        }
    }

    private final class Send extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object channel, @Nullable Object a, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            Object batches = SENDING.get();
            Descriptor broker = batches == null ? null : Sockets.ofChannel(CHANNEL.of(TRANSPORT.of(channel)));
            if (broker == null || batches == null) {
                return null;
            }
            Errand payer = new Errand(null, null, "");
            for (Object batch : (List<?>) batches) {
                Errand owner = owners.take(batch);
                payer = owner == null ? payer : owner;
                for (Errand run; (run = runs.take(batch)) != null; ) {
                    run.count(broker.target);
                    payer = run.request == null ? payer : run;
                }
            }
            Conversation.on(broker).ask(payer, Framing.PROTOCOL);
            return null;
        }
    }

    private static final class Wait extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object self, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            RUN.set(null);
            return null;
        }
    }

    /** Spring's template looks at a send's outcome if that is there at once, which is no wait of the application's. */
    private final class Template extends Advice {
        @Override
        public Object enter(@Nullable Object template, @Nullable Object a, @Nullable Object b, @Nullable Object c)
                throws UnmodifiableClassException {
            if (!seesFutures) {
                seesFutures = true;
                rewrite(CompletableFuture.class);
            }
            return PROCEED;
        }

        @Override
        public void exit(Object token, @Nullable Object template, @Nullable Object result, @Nullable Throwable thrown) {
            Request request = ThreadState.current().request();
            RUN.set(request == null ? NO_REQUEST : request);
        }
    }

    private static final class WaitForTemplate extends Advice {
        @Override
        public void exit(Object token, @Nullable Object future, @Nullable Object result, @Nullable Throwable thrown) {
            if (result != null && result.getClass().getName().equals("org.springframework.kafka.support.SendResult")) {
                RUN.set(null);
            }
        }
    }
}
