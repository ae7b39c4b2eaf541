package dev.systally.runtime.cure.datagram;

import dev.systally.collector.term.Kind;
import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.cure.CureSettings;
import dev.systally.runtime.cure.Reason;
import dev.systally.runtime.cure.outbound.OutboundCure;
import dev.systally.runtime.cure.outbound.SocketBarriers;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.hook.CountingRule;
import dev.systally.runtime.hook.Cure;
import dev.systally.runtime.hook.Cures;
import dev.systally.runtime.hook.Effects;
import dev.systally.runtime.hook.NativeMethod;
import dev.systally.runtime.request.CureSlots;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import java.io.IOException;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Datagram batching from one start to its stop. It is the last of the cures, so the others have flushed before it holds a
 * datagram. Its own barriers are in {@link #notice}, so that it has flushed before they hold anything.
 */
public final class DatagramCure extends OutboundCure implements Cure.Follower {
    final DatagramBatching batching;

    public DatagramCure(int slot, CureSettings settings, DatagramKernel kernel) {
        this(slot, settings, new DatagramBatching(kernel, settings.socketDelayNanos, settings.size, settings.targets));
    }

    private DatagramCure(int slot, CureSettings settings, DatagramBatching batching) {
        super(slot, batching, settings);
        this.batching = batching;
    }

    /** Nothing is held unless the timer has started. */
    public void start(ThreadFactory timer) {
        timer.newThread(batching.timer).start();
        Cures.add(this);
    }

    @Override
    public void stop() {
        batching.stop();
    }

    @Override
    public int leave() {
        int untold = 0;
        if (Cures.has(this)) {
            long now = batching.kernel.nanoTime();
            for (Descriptor descriptor : Descriptors.all()) {
                DatagramSender socket = (DatagramSender) descriptor.cureState(slot);
                untold += socket != null && socket.failure.isWorthWaitingFor(now) ? 1 : 0;
            }
        }
        if (untold == 0) {
            Cures.remove(this);
        }
        return untold;
    }

    @Override
    public long glance(
            ThreadState state,
            NativeMethod method,
            Descriptor descriptor,
            @Nullable Object subject,
            @Nullable Object object,
            long at,
            long size,
            long flags) {
        DatagramThread thread = (DatagramThread) state.cures[slot];
        DatagramSender socket = (DatagramSender) descriptor.cureState(slot);
        if (Datagram.isSentBy(method)) {
            if (thread == null || socket == null || socket.batching != batching) {
                return LOOK;
            }
            Datagram datagram = thread.datagram.of(method, object, at, size, flags);
            long answer = socket.glance(state, thread, subject);
            datagram.object = null;
            return answer;
        } else if (socket == null && isSentUnseen(method, descriptor)) {
            return LOOK;
        } else if (SocketBarriers.isPrivate(method, descriptor, state)) {
            return PASS;
        } else if ((socket != null && !socket.readsFreely()) || batching.holdsAny()) {
            boolean concerned = socket != null || (thread != null && thread.last != null);
            return concerned || method.does(~(Effects.READ | Effects.WAIT) & Effects.ALL) ? LOOK : PASS;
        }
        if (thread != null) {
            thread.turn();
        }
        if (socket != null) {
            socket.outbox.pacing.endRun();
        }
        return PASS;
    }

    @Override
    public void passed(NativeMethod method, Kind kind) {
        DatagramThread thread = Datagram.isSentBy(method) ? (DatagramThread) ThreadState.current().cures[slot] : null;
        if (thread != null && thread.last != null) {
            thread.last.passed(thread.datagram);
        }
    }

    /** Whether a library's own native sends a datagram. */
    private static boolean isSentUnseen(NativeMethod method, Descriptor descriptor) {
        return method.does(Effects.WRITE)
                && !method.is(NativeMethod.ANSWERABLE)
                && !descriptor.stream
                && descriptor.target.label.startsWith("udp");
    }

    @Override
    public void notice(Call call) {
        NativeMethod method = call.method;
        if (Datagram.isSentBy(method)) {
            return;
        } else if (method.does(Effects.HALT)) {
            halting();
            return;
        } else if (method.does(Effects.NATIVE)) {
            heedNativeCode();
        } else if (isSentUnseen(method, call.descriptor)) {
            senderOf(call.descriptor).outbox.target.explain("it is written by a native transport, such as Netty's");
        }
        DatagramThread thread = (DatagramThread) call.thread.cures[slot];
        DatagramSender socket = (DatagramSender) call.descriptor.cureState(slot);
        if (socket != null) {
            noticeOwn(method, socket);
        }
        if (SocketBarriers.tells(call)) {
            if (thread != null) {
                thread.flush(Reason.ACKNOWLEDGE);
            }
            batching.flushOthers(null, call.descriptor.requestOr(call.thread));
        } else if (thread != null && SocketBarriers.waits(call)) {
            thread.flush(Reason.READ);
        }
    }

    private static void noticeOwn(NativeMethod method, DatagramSender socket) {
        if (method.does(Effects.CLOSE)) {
            socket.outbox.close();
        } else if (method.does(Effects.CONFIGURE | Effects.SIGNAL)) {
            // The earlier datagrams must not be subject to the change.
            socket.outbox.deliver(Reason.ORDER);
        } else if (method.does(Effects.READ | Effects.WAIT)) {
            socket.reading();
        }
    }

    @Override
    public boolean before(Call call) throws IOException {
        if (Datagram.isSentBy(call.method) && call.descriptor.number >= 0) {
            DatagramThread thread = threadOf(call.thread);
            Datagram datagram = thread.datagram.of(call.method, call.object, call.at, call.size, call.flags);
            try {
                call.result = senderOf(call.descriptor).send(call.thread, thread, call.subject);
                return call.result != PASS;
            } finally {
                datagram.object = null;
            }
        }
        DatagramSender socket = (DatagramSender) call.descriptor.cureState(slot);
        if (socket != null && call.method.does(Effects.READ)) {
            socket.failure.tellReceiver();
        }
        return false;
    }

    @Override
    public void after(Call call) {
        DatagramSender socket = (DatagramSender) call.descriptor.cureState(slot);
        NativeMethod method = call.method;
        if (socket == null || call.answered) {
            return;
        } else if (Datagram.isSentBy(method)) {
            Datagram datagram = threadOf(call.thread).datagram.of(method, call.object, call.at, call.size, call.flags);
            socket.sent(datagram, call.result);
            datagram.object = null;
        } else if (method.does(Effects.CONFIGURE | Effects.SIGNAL) && method.rule != CountingRule.BLOCKING) {
            socket.outbox.startOver();
            if (method.syscall == Syscall.CONNECT) {
                socket.failure.forget();
            }
        } else if (method.does(Effects.READ) && call.result >= 0) {
            socket.received();
        }
    }

    @Override
    public void requestEnding(Request request) {
        DatagramThread thread = (DatagramThread) ThreadState.current().cures[slot];
        if (thread != null) {
            thread.flush(Reason.REQUEST);
        }
    }

    @Override
    public void errorLogged() {
        DatagramThread thread = (DatagramThread) ThreadState.current().cures[slot];
        if (thread != null && thread.last != null) {
            thread.last.outbox.flush(Reason.ERROR);
        }
    }

    private DatagramSender senderOf(Descriptor descriptor) {
        while (true) {
            DatagramSender known = (DatagramSender) descriptor.cureState(slot);
            // A call that began before a stop must not displace the sender of a later start.
            if (known != null && (known.batching == batching || batching.timer.stopped)) {
                return known;
            }
            DatagramSender made =
                    new DatagramSender(batching, descriptor, known == null ? new DatagramFailure() : known.failure);
            if (descriptor.replaceCureState(slot, known, made)) {
                return made;
            }
        }
    }

    private DatagramThread threadOf(ThreadState state) {
        DatagramThread thread = (DatagramThread) state.cures[slot];
        if (thread == null) {
            thread = new DatagramThread();
            state.cures = CureSlots.with(state.cures, slot, thread);
        }
        return thread;
    }
}
