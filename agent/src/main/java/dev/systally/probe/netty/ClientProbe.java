package dev.systally.probe.netty;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Probe;
import dev.systally.probe.async.ErrandAdvice;
import dev.systally.probe.async.Errands;
import dev.systally.runtime.fd.Conversation;
import dev.systally.runtime.fd.Conversation.Framing;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.request.Errand;
import dev.systally.runtime.request.ThreadState;
import dev.systally.weave.Point;
import org.jspecify.annotations.Nullable;

/**
 * Any client on Netty 4.1 or 4.2. An exchange is a turn on the connection, unless the client hands Netty commands for
 * its own codec, as Lettuce and Redisson do: it is then each flush of those. The event loop works for the request that
 * asked while it connects and while it passes the answer on, so whatever the answer sets off is for that request too.
 */
public final class ClientProbe extends Probe {
    private static final String PIPELINE = "io/netty/channel/DefaultChannelPipeline";
    private static final String TASKS = "io/netty/util/concurrent/AbstractEventExecutor";
    private static final String[] TRANSPORTS = {
        "io/netty/channel/nio/AbstractNioChannel$AbstractNioUnsafe",
        "io/netty/channel/epoll/AbstractEpollChannel$AbstractEpollUnsafe"
    };

    private static final FieldReader PIPELINES_CHANNEL = Members.field("channel");
    private static final FieldReader BUFFERS_CHANNEL = Members.field("channel");
    private static final Payloads PAYLOADS = new Payloads();

    private final Errands tasks = new Errands();
    private final Errands connecting = new Errands();

    @Override
    protected void setUp(Options options) {
        tap(new Queue(), Point.method("io/netty/channel/ChannelOutboundBuffer", "addMessage"));
        tap(new Command(false), Point.method(PIPELINE, "write", 0));
        tap(new Command(true), Point.method(PIPELINE, "writeAndFlush", 0));
        tap(new Flush(), Point.method(PIPELINE, "flush"));
        tap(new Answer(), Point.method(PIPELINE, "fireChannelRead"));
        tap(new AddTask(), Point.method("io/netty/util/concurrent/SingleThreadEventExecutor", "addTask", 0));
        tapIfPresent(tasks.lastStep("runTask"), Point.method(TASKS, "runTask", 0));
        tap(tasks.lastStep("safeExecute"), Point.method(TASKS, "safeExecute", 0));
        for (String transport : TRANSPORTS) {
            tapIfPresent(new Connect(), Point.method(transport, "connect"));
            tapIfPresent(connecting.lastStep("finishConnect"), Point.method(transport, "finishConnect"));
        }
    }

    /** Null for a server's channel. */
    static @Nullable Descriptor clientOf(@Nullable Object channel) throws ReflectiveOperationException {
        Descriptor descriptor = Channels.descriptor(channel);
        return descriptor != null && descriptor.isClient() ? descriptor : null;
    }

    /** Bytes are about to go out. */
    private static final class Queue extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object buffer, @Nullable Object a, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            Descriptor connection = clientOf(BUFFERS_CHANNEL.of(buffer));
            if (connection != null) {
                Conversation conversation = Conversation.on(connection);
                if (conversation.beginsTurn(ThreadState.current().request())) {
                    Conversation.begin(connection, Framing.TURNS);
                }
            }
            return null;
        }
    }

    private static final class Command extends Advice {
        private final boolean flushes;

        Command(boolean flushes) {
            this.flushes = flushes;
        }

        @Override
        public @Nullable Object enter(
                @Nullable Object pipeline, @Nullable Object message, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            Descriptor connection = message == null ? null : clientOf(PIPELINES_CHANNEL.of(pipeline));
            if (connection != null && message != null && !PAYLOADS.get(message.getClass())) {
                Conversation conversation = Conversation.on(connection);
                if (conversation.unflushed == flushes) {
                    conversation.unflushed = !flushes;
                }
                if (flushes) {
                    Conversation.begin(connection, Framing.COMMANDS);
                }
            }
            return null;
        }
    }

    private static final class Flush extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object pipeline, @Nullable Object a, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            Descriptor connection = clientOf(PIPELINES_CHANNEL.of(pipeline));
            Conversation conversation = connection == null ? null : connection.conversation;
            if (connection != null && conversation != null && conversation.unflushed) {
                Conversation.begin(connection, Framing.COMMANDS);
                conversation.unflushed = false;
            }
            return null;
        }
    }

    private static final class Answer extends ErrandAdvice {
        @Override
        public @Nullable Object enter(
                @Nullable Object pipeline, @Nullable Object a, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            Descriptor connection = Errand.areRun ? clientOf(PIPELINES_CHANNEL.of(pipeline)) : null;
            Conversation conversation = connection == null ? null : connection.conversation;
            Errand errand = conversation == null ? null : conversation.answered();
            return errand == null ? null : takeUp(errand, "fireChannelRead");
        }
    }

    private final class AddTask extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object loop, @Nullable Object task, @Nullable Object b, @Nullable Object c) {
            tasks.handOverLine(task);
            return null;
        }
    }

    private final class Connect extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object unsafe, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
            connecting.handOver(unsafe);
            return null;
        }
    }

    /** Whether a class is bytes, text or a part of a message that Netty defines, of which one exchange may have many. */
    private static final class Payloads extends ClassValue<Boolean> {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return type.getClassLoader() == null || isNettys(type);
        }

        private static boolean isNettys(@Nullable Class<?> type) {
            if (type == null) {
                return false;
            }
            for (Class<?> implemented : type.getInterfaces()) {
                if (isNettys(implemented)) {
                    return true;
                }
            }
            String name = type.getName();
            return name.contains("io.netty.buffer.")
                    || name.contains("io.netty.handler.")
                    || name.contains("io.netty.channel.")
                    || isNettys(type.getSuperclass());
        }
    }
}
