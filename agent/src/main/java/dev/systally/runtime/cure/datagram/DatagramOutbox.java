package dev.systally.runtime.cure.datagram;

import dev.systally.runtime.cure.Answers;
import dev.systally.runtime.cure.Reason;
import dev.systally.runtime.cure.outbound.BufferPool;
import dev.systally.runtime.cure.outbound.Holder;
import dev.systally.runtime.cure.outbound.SocketPacing;
import dev.systally.runtime.cure.outbound.TargetPacing;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.label.Target;
import org.jspecify.annotations.Nullable;

/** One socket's batch, and each thing that is done to it under its lock. No syscall under the lock waits. */
final class DatagramOutbox extends Holder {
    private static final long RETRY_NANOS = 1_000_000;

    final DatagramAdmission admission;

    // A connect gives the socket another target.
    TargetPacing target;
    SocketPacing pacing;

    private final DatagramBatching batching;
    private final DatagramKernel kernel;
    private final Descriptor descriptor;
    private final UnsentDatagrams unsent;
    private final MessageVector vector;

    private volatile int slot = BufferPool.NONE;
    private volatile long due;
    private volatile boolean fellShort;
    private volatile @Nullable Object request;

    /** The thread that began the batch, for as long as more may join it. */
    private @Nullable Thread writer;

    private long lastWrite;
    private long cost;
    private boolean closed;

    DatagramOutbox(DatagramBatching batching, Descriptor descriptor, DatagramFailure failure) {
        super(batching);
        this.batching = batching;
        this.descriptor = descriptor;
        kernel = batching.kernel;
        admission = new DatagramAdmission(kernel, descriptor.number);
        unsent = new UnsentDatagrams(kernel, descriptor, admission, failure);
        vector = unsent.vector;
        target = batching.targets.of(descriptor.target);
        pacing = new SocketPacing(target, batching.delay, false);
    }

    /** Starts a batch with this datagram. Returns why not, or null. */
    @Nullable
    String begin(Datagram datagram, @Nullable Object file, @Nullable Object forRequest, Target countedAs) {
        lock();
        try {
            if (closed || holds() || !Answers.isStillOpen(descriptor, file)) {
                return "other threads use it at the same time";
            }
            lastWrite = kernel.nanoTime();
            String objection = admission.objection(datagram, lastWrite);
            if (objection != null) {
                return objection;
            }
            due = lastWrite + batching.delay;
            request = forRequest;
            int claimed = batching.buffers.claim(this);
            if (claimed == BufferPool.NONE) {
                return "every buffer was in use";
            }
            batching.timer.expectBatch();
            // Waking the timer may have cost this thread its processor.
            due = kernel.nanoTime() + batching.delay;
            unsent.reset(batching.buffers.address(claimed), batching.buffers.size, countedAs);
            cost = 0;
            fellShort = false;
            writer = Thread.currentThread();
            slot = claimed;
            return put(datagram) ? null : "its packets change while they are sent";
        } finally {
            locked = 0;
        }
    }

    /**
     * Adds to the batch. Returns null if it did, or else why the batch must leave first.
     *
     * @param mayWait whether it may wait for the lock, and ask the kernel for room
     */
    @Nullable
    Reason add(Datagram datagram, @Nullable Object file, @Nullable Object forRequest, boolean mayWait) {
        if (!tryLock()) {
            if (!mayWait) {
                return Reason.ORDER;
            }
            lock();
        }
        try {
            if (writer == null || !Answers.isStillOpen(descriptor, file) || !admission.knows(datagram, lastWrite)) {
                return Reason.ORDER;
            }
            long more = DatagramSpace.costOf(datagram.length);
            if (!vector.fits(datagram.length)
                    || !(mayWait ? admission.space.finds(more, cost) : admission.space.has(more))) {
                return Reason.FULL;
            }
            if (request != forRequest) {
                request = null;
            }
            if (SocketPacing.isTimed(vector.count)) {
                lastWrite = kernel.nanoTime();
            }
            return put(datagram) ? null : Reason.ORDER;
        } finally {
            locked = 0;
        }
    }

    /** No call follows the count, so nothing is thrown that would have the native send the datagram too. */
    private boolean put(Datagram datagram) {
        long more = DatagramSpace.costOf(datagram.length);
        admission.space.spend(more);
        if (!vector.put(datagram)) {
            return false;
        }
        cost += more;
        vector.count++;
        return true;
    }

    @Override
    protected void attempt(Reason reason) {
        if (!holds()) {
            return;
        }
        Thread first = writer;
        if (first != null) {
            writer = null;
            judge(reason, first);
        }
        if (unsent.send(reason, target.counts)) {
            pacing.wrote(kernel.nanoTime());
            request = null;
            int freed = slot;
            slot = BufferPool.NONE;
            batching.buffers.release(freed);
            return;
        }
        admission.space.forget();
        pacing.endRun();
        due = kernel.nanoTime() + RETRY_NANOS;
        if (!fellShort) {
            fellShort = true;
            batching.timer.reschedule();
        }
    }

    private void judge(Reason reason, Thread first) {
        try {
            target.counts.held(vector.count, vector.bytes(0, vector.count));
            pacing.judge(reason, vector.count, lastWrite, kernel.nanoTime(), first);
        } catch (OutOfMemoryError e) {
            // Code that runs for the first time may need the heap to be linked. The datagrams must leave all the same.
        }
    }

    /** Learns from a datagram that the application's own native has sent, or failed to. */
    void learn(Datagram datagram, boolean accepted, long now) {
        lock();
        try {
            if (accepted) {
                admission.accepted(datagram, now);
            } else {
                admission.refused(now);
            }
        } finally {
            locked = 0;
        }
    }

    /** Forgets what the kernel has accepted, and takes up the descriptor's target. */
    void startOver() {
        lock();
        try {
            attempt(Reason.ORDER);
            admission.forget();
            pacing.endRun();
            TargetPacing current = batching.targets.of(descriptor.target);
            if (current != target) {
                pacing = new SocketPacing(current, batching.delay, false);
                target = current;
            }
        } finally {
            locked = 0;
        }
    }

    /** After this, the descriptor's number is never used. It waits for room, which comes whatever the peer does. */
    void close() {
        lock();
        closed = true;
        locked = 0;
        deliver(Reason.CLOSE);
    }

    @Override
    protected boolean holds() {
        return slot != BufferPool.NONE;
    }

    @Override
    protected boolean isIn(int buffer) {
        return slot == buffer;
    }

    @Override
    protected boolean fellShort() {
        return fellShort;
    }

    @Override
    protected long due() {
        return due;
    }

    @Override
    protected @Nullable Object request() {
        return request;
    }

    @Override
    protected boolean isOnVirtualThread() {
        return Thread.currentThread().getClass().getName().equals("java.lang.VirtualThread");
    }

    @Override
    protected void nap() {
        kernel.nap();
    }
}
