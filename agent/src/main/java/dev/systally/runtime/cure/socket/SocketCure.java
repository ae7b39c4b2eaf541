package dev.systally.runtime.cure.socket;

import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.cure.CureSettings;
import dev.systally.runtime.cure.Reason;
import dev.systally.runtime.cure.outbound.BufferPool;
import dev.systally.runtime.cure.outbound.OutboundCure;
import dev.systally.runtime.cure.outbound.SocketBarriers;
import dev.systally.runtime.cure.outbound.SocketTimer;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.hook.CountingRule;
import dev.systally.runtime.hook.Cures;
import dev.systally.runtime.hook.Effects;
import dev.systally.runtime.hook.NativeMethod;
import dev.systally.runtime.hook.SocketClose;
import dev.systally.runtime.jvm.Faults;
import dev.systally.runtime.request.CureSlots;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.ThreadFactory;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** Socket batching from one start to its stop. It sorts the application's calls, and hands each to its socket. */
public final class SocketCure extends OutboundCure implements SocketClose.Watcher {
    private static final int SHUT_RD = 0;

    private final SocketBatching batching;
    private final SocketTable sockets;

    public SocketCure(int slot, CureSettings settings, SocketKernel kernel) {
        this(slot, settings, new SocketBatching(kernel, settings.socketDelayNanos, settings.size));
    }

    private SocketCure(int slot, CureSettings settings, SocketBatching batching) {
        super(slot, batching, settings);
        this.batching = batching;
        sockets = new SocketTable(slot, batching, settings.targets);
    }

    /** Nothing is held unless both threads have started. */
    public void start(ThreadFactory timer, ThreadFactory watchdog) {
        try {
            timer.newThread(batching.timer).start();
            watchdog.newThread(batching.watchdog).start();
            synchronized (SocketCure.class) {
                SocketClose.watcher = this;
                Cures.add(this);
            }
        } finally {
            if (!Cures.has(this)) {
                batching.stop();
            }
        }
    }

    @Override
    public void stop() {
        batching.stop();
        sockets.settleAll();
    }

    @Override
    public int leave() {
        int untold = Cures.has(this) ? sockets.failuresUntold() : 0;
        synchronized (SocketCure.class) {
            if (untold == 0 && Cures.has(this)) {
                Cures.remove(this);
                SocketClose.watcher = null;
            }
        }
        return untold;
    }

    @Override
    public int offer(Descriptor descriptor, ByteBuffer source) {
        Object state = descriptor.cureState(slot);
        return state instanceof BatchedSocket ? ((BatchedSocket) state).offer(source) : 0;
    }

    /** A call that is not on a stream socket matters only while something is held, or its thread is in a run. */
    @Override
    @ForceInline
    public long glance(
            ThreadState thread,
            NativeMethod method,
            Descriptor descriptor,
            @Nullable Object subject,
            @Nullable Object array,
            long at,
            long size,
            long flags) {
        if (descriptor.stream) {
            return LOOK;
        } else if (SocketBarriers.isPrivate(method, descriptor, thread)) {
            return PASS;
        }
        SocketThread known = (SocketThread) thread.cures[slot];
        if ((known != null && known.last != null) || batching.holdsAny()) {
            return LOOK;
        }
        if (known != null && method.syscall == Syscall.EPOLL_WAIT) {
            known.leaveRequest();
        }
        return PASS;
    }

    /** With the heap or the stack full, the timer's thread flushes and the call goes ahead. */
    @Override
    public boolean before(Call call) throws IOException {
        NativeWrite write = null;
        try {
            if (!call.descriptor.stream || !NativeWrite.canBeHeld(call.method)) {
                return beforeOther(call);
            }
            SocketThread thread = threadOf(call);
            NativeWrite current = thread.writeOf(call);
            current.rode = 0;
            write = current;
            call.result = sockets.of(call.descriptor).write(thread, write);
            return call.result != BatchedSocket.PASS;
        } catch (VirtualMachineError e) {
            // There may be no room for a call in this handler.
            Faults.RING[Faults.count++ & Faults.MASK] = e;
            if (write != null && write.rode > 0) {
                call.result = write.rode;
                return true;
            }
            SocketTimer timer = batching.timer;
            timer.hurry = true;
            while (timer.hurry && !timer.stopped && (timer.active || !timer.asleep)) {
                // It looks within a few milliseconds.
            }
            Object state = call.descriptor.cures[slot];
            if (state instanceof BatchedSocket && ((BatchedSocket) state).outbox.unsent.slot != BufferPool.NONE) {
                // The peer is not reading either. This call must not get ahead of the rest: see Gate.
                throw e;
            }
            return false;
        }
    }

    private boolean beforeOther(Call call) throws IOException {
        NativeMethod method = call.method;
        Descriptor descriptor = call.descriptor;
        SocketThread known = (SocketThread) call.thread.cures[slot];
        if (method.does(Effects.HALT)) {
            halting();
            return false;
        } else if (descriptor.stream && method.does(Effects.WRITE)) {
            return send(call);
        }
        BatchedSocket socket = descriptor.stream ? sockets.find(descriptor) : null;
        if (method.does(Effects.NATIVE)) {
            heedNativeCode();
        }
        if (SocketBarriers.tells(call)) {
            if (known != null && known.last != socket) {
                known.flush(Reason.ACKNOWLEDGE);
            }
            batching.flushOthers(socket == null ? null : socket.outbox, descriptor.requestOr(call.thread));
        }
        boolean waits = SocketBarriers.waits(call);
        if (waits && known != null) {
            known.flush(Reason.READ);
            if (method.syscall == Syscall.EPOLL_WAIT) {
                known.leaveRequest();
            }
        }
        if (socket == null) {
            return false;
        } else if (waits) {
            socket.reading();
        } else if (method.does(Effects.CLOSE)) {
            // To release a blocked thread, the JDK first puts a dead socket in this one's place with dup2.
            socket.close(known);
        } else if (method.syscall == Syscall.SHUTDOWN && call.flags != SHUT_RD && method.is(NativeMethod.ANSWERABLE)) {
            call.result = 0;
            return socket.shutdownOutput(threadOf(call));
        } else if (method.does(Effects.CONFIGURE | Effects.SIGNAL)) {
            socket.configuring(method.rule != CountingRule.BLOCKING);
        }
        return false;
    }

    /** A transfer, urgent data, or a write by a library's own native. */
    private boolean send(Call call) throws IOException {
        BatchedSocket socket = sockets.of(call.descriptor);
        if (call.method.syscall != Syscall.SENDFILE) {
            socket.refuse(
                    call.method.does(Effects.CONFIGURE)
                            ? "it carries urgent data"
                            : "it is written by a native transport, such as Netty's");
        }
        if (socket.makeWay(threadOf(call))) {
            return false;
        } else if (!call.method.is(NativeMethod.ANSWERABLE)) {
            throw SocketFailure.forCaller(new IOException("Socket buffer full"));
        }
        call.result = Call.WOULD_BLOCK;
        return true;
    }

    @Override
    public void after(Call call) throws IOException {
        Descriptor descriptor = call.descriptor;
        if (!descriptor.stream || call.answered) {
            return;
        }
        if (call.method.does(Effects.READ)) {
            boolean asks = descriptor.accepted && call.result > 0;
            BatchedSocket socket = asks ? sockets.of(descriptor) : sockets.find(descriptor);
            if (socket != null) {
                SocketThread thread = threadOf(call);
                if (asks && thread.asker != socket) {
                    thread.asker = socket;
                }
                socket.read(thread, call.result);
            }
        } else if (NativeWrite.canBeHeld(call.method)) {
            BatchedSocket socket = sockets.find(descriptor);
            if (socket != null) {
                socket.wrote(call.result, call.method.is(NativeMethod.TAKES_ARRAY));
            }
        }
    }

    @Override
    public void requestEnding(Request request) {
        SocketThread thread = (SocketThread) ThreadState.current().cures[slot];
        if (thread != null) {
            thread.flush(Reason.REQUEST);
            thread.leaveRequest();
        }
        Descriptor served = Descriptor.of(request);
        BatchedSocket socket = served == null ? null : sockets.find(served);
        if (socket != null) {
            socket.writerTurns(Reason.REQUEST);
        }
    }

    @Override
    public @Nullable SocketClose closing() {
        SocketThread thread = threadOf(ThreadState.current());
        if (thread.closing) {
            return null;
        }
        thread.closing = true;
        return thread;
    }

    private SocketThread threadOf(Call call) {
        SocketThread thread = threadOf(call.thread);
        Request request = call.descriptor.requestOr(call.thread);
        if (thread.request != request) {
            Descriptor served = Descriptor.of(request);
            thread.asker = served == null || !served.stream ? null : sockets.of(served);
            thread.request = request;
        }
        return thread;
    }

    private SocketThread threadOf(ThreadState state) {
        SocketThread thread = (SocketThread) state.cures[slot];
        if (thread == null) {
            thread = new SocketThread();
            state.cures = CureSlots.with(state.cures, slot, thread);
        }
        return thread;
    }
}
