package dev.systally.runtime.batch.socket;

import dev.systally.runtime.Call;
import dev.systally.runtime.Descriptor;
import dev.systally.runtime.Descriptors;
import dev.systally.runtime.Hooks;
import dev.systally.runtime.Interceptor;
import dev.systally.runtime.NativeMethod;
import dev.systally.runtime.Request;
import dev.systally.runtime.Rule;
import dev.systally.runtime.ThreadState;
import dev.systally.runtime.batch.BatchCounts;
import dev.systally.runtime.batch.Reason;
import dev.systally.runtime.count.Kind;
import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.count.Target;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Socket batching from one start to its stop. It sorts the application's calls, and hands each to its connection. */
public final class SocketBatching extends Interceptor {
    private static final AtomicReferenceFieldUpdater<Descriptor, @Nullable Object> STATE =
            AtomicReferenceFieldUpdater.newUpdater(Descriptor.class, Object.class, "batch");

    private static final int SHUT_RD = 0;

    private final Flusher flusher;
    private final Predicate<String> allowed;

    /** Targets are capped where they are made, which caps this too. */
    private final ConcurrentHashMap<Target, Habit> habits = new ConcurrentHashMap<>();

    /** The predicate says which target labels may be batched. It is asked inside a hook. */
    public SocketBatching(long delayNanos, int size, Predicate<String> allowed) {
        flusher = new Flusher(delayNanos, size);
        this.allowed = allowed;
    }

    /** Nothing is held unless both threads have started. */
    public void start(ThreadFactory timer, ThreadFactory watchdog) {
        try {
            timer.newThread(flusher).start();
            watchdog.newThread(flusher.watchdog).start();
            Hooks.interceptSockets(this);
        } finally {
            if (Hooks.sockets != this) {
                flusher.stop();
            }
        }
    }

    /** Flushes within a time limit, and returns how many bytes the kernel would not take in that time. */
    public long stop() {
        long lost = flusher.drain();
        Hooks.interceptSockets(null);
        flusher.stop();
        flusher.buffers.free();
        return lost;
    }

    @Override
    public int offer(int number, ByteBuffer source) {
        Descriptor descriptor = Descriptors.find(number);
        Object state = descriptor == null ? null : descriptor.batch;
        return state instanceof Connection ? ((Connection) state).offer(source) : 0;
    }

    @Override
    public boolean before(Call call) throws IOException {
        NativeMethod method = call.method;
        Descriptor descriptor = call.descriptor;
        if (descriptor.stream && Writes.canBeHeld(method)) {
            Connection connection = connectionOf(descriptor);
            return connection != null && connection.write(call);
        }
        Syscall syscall = method.syscall;
        if (syscall == null) {
            if (method.rule == Rule.HALT) {
                flusher.drain();
            }
            return false;
        }
        if (call.thread.sockets != null && waits(call, syscall)) {
            Unflushed.flush(call.thread, Reason.READ);
        }
        if (!descriptor.stream) {
            return false;
        } else if (syscall.writes()) {
            Connection connection = connectionOf(descriptor);
            return connection != null && connection.send(call);
        }
        Connection connection = find(descriptor);
        return connection != null && beforeOther(call, syscall, connection);
    }

    private static boolean beforeOther(Call call, Syscall syscall, Connection connection) throws IOException {
        Rule rule = call.method.rule;
        if (waits(call, syscall)) {
            connection.reading();
        } else if (rule == Rule.CLOSE || (syscall == Syscall.DUP && rule == Rule.PLAIN)) {
            // To release a blocked thread, the JDK first puts a dead socket in this one's place with dup2.
            connection.close();
        } else if (syscall == Syscall.SHUTDOWN && call.flags != SHUT_RD && call.method.is(NativeMethod.HOLDABLE)) {
            return connection.shutdownOutput(call);
        } else if (syscall == Syscall.SETSOCKOPT || syscall == Syscall.SHUTDOWN || rule == Rule.BLOCKING) {
            connection.configuring(syscall == Syscall.SETSOCKOPT);
        }
        return false;
    }

    /** Whether the call waits for, or asks about, what someone else does. A file's bytes depend on no peer. */
    private static boolean waits(Call call, Syscall syscall) {
        if (syscall.reads() || syscall == Syscall.IOCTL || call.method.rule == Rule.AVAILABLE) {
            Kind kind = call.descriptor.target.kind;
            return kind != Kind.FILE && kind != Kind.LOG;
        }
        return syscall == Syscall.EPOLL_WAIT
                || syscall == Syscall.POLL
                || syscall == Syscall.ACCEPT
                || syscall == Syscall.CONNECT
                || syscall == Syscall.IO_URING_ENTER;
    }

    @Override
    public void after(Call call) throws IOException {
        Connection connection = call.descriptor.stream ? find(call.descriptor) : null;
        Syscall syscall = call.method.syscall;
        if (connection == null || syscall == null) {
            return;
        }
        if (syscall.reads()) {
            connection.read(call);
        } else if (Writes.canBeHeld(call.method)) {
            connection.wrote(call);
        }
    }

    @Override
    public void requestEnding(Request request) {
        ThreadState thread = ThreadState.current();
        Unflushed.flush(thread, Reason.REQUEST);
        Descriptor served = request.connection();
        Connection connection = served == null ? null : find(served);
        if (connection != null) {
            connection.writerTurns(thread, Reason.REQUEST);
        }
    }

    private @Nullable Connection find(Descriptor descriptor) {
        Object state = descriptor.batch;
        return state instanceof Connection && ((Connection) state).flusher == flusher ? (Connection) state : null;
    }

    /** Null if the heap is full. Nothing is held for the socket then, so its call can go ahead. */
    private @Nullable Connection connectionOf(Descriptor descriptor) {
        Connection known = find(descriptor);
        try {
            return known != null ? known : open(descriptor);
        } catch (OutOfMemoryError e) {
            return null;
        }
    }

    private Connection open(Descriptor descriptor) {
        while (true) {
            Object before = descriptor.batch;
            if (before instanceof Connection && (((Connection) before).flusher == flusher || Hooks.sockets != this)) {
                // Another thread was first; or this call began before a stop, and must not displace a later start's.
                return (Connection) before;
            }
            Connection made = new Connection(flusher, descriptor, habitOf(descriptor.target));
            if (STATE.compareAndSet(descriptor, before, made)) {
                return made;
            }
        }
    }

    private Habit habitOf(Target target) {
        Habit known = habits.get(target);
        if (known != null) {
            return known;
        }
        Habit made = new Habit(BatchCounts.of(BatchCounts.SOCKETS, target.label), allowed.test(target.label));
        known = habits.putIfAbsent(target, made);
        return known == null ? made : known;
    }
}
