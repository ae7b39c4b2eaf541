package dev.systally.runtime.cure.datagram;

import dev.systally.runtime.cure.Reason;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.hook.Cure;
import dev.systally.runtime.request.ThreadState;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What each of the application's calls on one datagram socket does to the datagrams that it holds. */
final class DatagramSender {
    /** Another start of batching, with other options, makes its own senders. */
    final DatagramBatching batching;

    final DatagramOutbox outbox;

    /** It passes from one start to the next. */
    final DatagramFailure failure;

    private final Descriptor descriptor;

    /** Why the last run was not held. */
    private @Nullable String objection;

    private int passedSmall;

    DatagramSender(DatagramBatching batching, Descriptor descriptor, DatagramFailure failure) {
        this.batching = batching;
        this.descriptor = descriptor;
        this.failure = failure;
        outbox = new DatagramOutbox(batching, descriptor, failure);
    }

    /** Adds to the thread's own run, or lets the first of a run go out with no look at the clock. Returns as a glance. */
    long glance(ThreadState state, DatagramThread thread, @Nullable Object file) {
        Datagram datagram = thread.datagram;
        if (outbox.holds()) {
            boolean joined = thread.last == this
                    && batching.isSmall(datagram)
                    && outbox.add(datagram, file, state.request(), false) == null;
            return joined ? datagram.length : Cure.LOOK;
        } else if ((thread.last != null && thread.last != this)
                || !(outbox.pacing.isBetweenRuns() || refusal() != null)
                || batching.holdsAny()
                || failure.isOwed()) {
            return Cure.LOOK;
        }
        thread.last = this;
        outbox.admission.space.spend(DatagramSpace.costOf(datagram.length));
        return Cure.PASS;
    }

    /** Follows a datagram that {@link #glance} let go. */
    void passed(Datagram datagram) {
        outbox.pacing.startedRun();
        notePassing(datagram);
    }

    /** Returns the native's result, or {@link Cure#PASS}. */
    long send(ThreadState state, DatagramThread thread, @Nullable Object file) throws IOException {
        Datagram datagram = thread.datagram;
        boolean small = batching.isSmall(datagram);
        if (thread.last != this) {
            thread.flush(Reason.ACKNOWLEDGE);
            thread.last = this;
        }
        if (outbox.holds()) {
            Reason first = small ? outbox.add(datagram, file, state.request(), true) : Reason.ORDER;
            if (first == null) {
                return datagram.length;
            } else if (!descriptor.nonBlocking) {
                outbox.deliver(first);
            } else if (!outbox.flush(first)) {
                return Call.WOULD_BLOCK;
            }
        }
        failure.tellSender(datagram);
        if (outbox.pacing.wantsToHold(small, batching.kernel.nanoTime()) && begin(state, datagram, file)) {
            return datagram.length;
        }
        batching.flushOthers(outbox, state.request());
        outbox.admission.space.spend(DatagramSpace.costOf(datagram.length));
        notePassing(datagram);
        return Cure.PASS;
    }

    private @Nullable String refusal() {
        String ofTarget = outbox.target.refusal;
        return ofTarget != null ? ofTarget : batching.refusal;
    }

    private boolean begin(ThreadState state, Datagram datagram, @Nullable Object file) {
        String why = refusal();
        if (why == null) {
            why = outbox.begin(datagram, file, state.request(), descriptor.targetFor(state));
        }
        objection = why;
        if (why != null && !why.equals(DatagramAdmission.UNTRIED)) {
            outbox.target.explain(why);
        }
        return why == null;
    }

    private void notePassing(Datagram datagram) {
        if (batching.isSmall(datagram)) {
            String why = refusal();
            outbox.target.passed(passedSmall++, why != null ? why : objection);
        }
    }

    /** Follows a datagram that {@link #send} let go. One too large to be held says nothing of the others by failing. */
    void sent(Datagram datagram, long result) {
        long now = batching.kernel.nanoTime();
        outbox.pacing.wrote(now);
        if (result == Call.WOULD_BLOCK) {
            outbox.admission.space.forget();
            outbox.pacing.endRun();
        } else if (result >= 0 ? outbox.admission.isLearning() : batching.isSmall(datagram)) {
            outbox.learn(datagram, result >= 0, now);
        }
    }

    /** Whether a read of this socket, or a wait for it, only ends the run. */
    boolean readsFreely() {
        return !outbox.admission.isLearning() && !outbox.holds() && !failure.isOwed();
    }

    /** Precedes a read of this socket, or a wait for it, on any thread. */
    void reading() {
        outbox.flush(Reason.READ);
        outbox.pacing.endRun();
    }

    void received() {
        outbox.flushIfFree(Reason.READ);
        outbox.pacing.dataArrived(batching.kernel.nanoTime());
    }
}
