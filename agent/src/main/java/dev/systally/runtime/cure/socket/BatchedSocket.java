package dev.systally.runtime.cure.socket;

import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.cure.Reason;
import dev.systally.runtime.cure.outbound.SocketPacing;
import dev.systally.runtime.cure.outbound.TargetPacing;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.jvm.Faults;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** What each of the application's calls on one stream socket does to its held bytes. */
final class BatchedSocket {
    /** The answer to a write that the application's native is to make. */
    static final long PASS = Long.MIN_VALUE;

    /** A larger write gains little from a copy. */
    private static final int LARGEST_HELD = 4096;

    /** Another start of batching, with other options, makes its own sockets. */
    final SocketBatching batching;

    final Outbox outbox;
    final SocketFailure failure;

    private final Descriptor descriptor;
    private final TargetPacing target;
    private final SocketPacing pacing;
    private final SendSpace space;
    private final UnsentBytes unsent;
    private final int largestHeld;

    /** Why nothing is ever held here. */
    private volatile @Nullable String refusal;

    /** On an accepted connection: one of our own that held writes for it, which its next write may acknowledge. */
    private volatile @Nullable BatchedSocket upload;

    /** Why that reply must not leave. */
    private volatile @Nullable IOException uploadFailure;

    private long passing;
    private int passedSmall;

    BatchedSocket(SocketBatching batching, Descriptor descriptor, TargetPacing target) {
        this.batching = batching;
        this.descriptor = descriptor;
        this.target = target;
        pacing = new SocketPacing(target, batching.delay, true);
        space = new SendSpace(batching.kernel);
        unsent = new UnsentBytes(batching, descriptor, target.counts, pacing, space);
        failure = unsent.failure;
        outbox = new Outbox(batching, unsent);
        largestHeld = Math.min(LARGEST_HELD, batching.buffers.size / 2);
        refusal = target.refusal;
    }

    /**
     * Adds to a batch that this thread began. That makes it the channel's own: the channel was open after that, so its
     * number cannot have been another socket's. An interrupted thread is left to the JDK, which closes the channel.
     */
    int offer(ByteBuffer source) {
        Thread thread = Thread.currentThread();
        return unsent.wasBegunBy(thread) && !thread.isInterrupted() ? outbox.offer(source, largestHeld) : 0;
    }

    /** Returns the write's result, or {@link #PASS}. */
    long write(SocketThread thread, SocketWrite write) throws IOException {
        long length = write.length();
        boolean small = length > 0 && length <= largestHeld;
        if (small && thread.last == this && unsent.holds() && outbox.add(write, (int) length)) {
            return length;
        }
        return writeSlowly(thread, write, length, small);
    }

    private long writeSlowly(SocketThread thread, SocketWrite write, long length, boolean small) throws IOException {
        beforeSending(thread);
        if (!small) {
            batching.flushOthers(outbox, thread.request);
        }
        if (unsent.holds()) {
            linkToAsker(thread);
            if (small && outbox.add(write, (int) length)) {
                return length;
            }
            long rode = outbox.flushBefore(write, small ? Reason.FULL : Reason.ORDER, length > largestHeld);
            if (rode != 0) {
                return rode > 0 && rode < length ? finishRide(write) : rode;
            }
        }
        failure.tell(thread);
        // What TLS writes to say goodbye may fail with nobody the worse for it.
        if (pacing.wantsToHold(small, batching.kernel.nanoTime()) && !thread.closing && begin(thread, write, length)) {
            return length;
        }
        if (small) {
            batching.flushOthers(outbox, thread.request);
            target.passed(passedSmall++, refusal);
        }
        space.spend(length);
        passing = length;
        return PASS;
    }

    private void beforeSending(SocketThread thread) throws IOException {
        if (thread.last != this) {
            thread.flush(Reason.ACKNOWLEDGE);
            thread.last = this;
        }
        BatchedSocket acknowledged = upload;
        if (acknowledged != null) {
            acknowledged.outbox.settle(Reason.ACKNOWLEDGE);
            if (acknowledged.failure.isOwed()) {
                uploadFailure =
                        new IOException("An earlier write to another socket failed", acknowledged.failure.cause);
                outbox.flush(Reason.ORDER);
            }
            upload = null;
        }
        IOException spoilt = uploadFailure;
        if (spoilt != null) {
            throw SocketFailure.forCaller(spoilt);
        }
        if (thread.closing) {
            outbox.settle(Reason.CLOSE);
        }
    }

    /** A client that is owed a reply must not be failed for the sake of another client, so only uploads are linked. */
    private void linkToAsker(SocketThread thread) {
        BatchedSocket asker = thread.asker;
        if (asker != null && !descriptor.accepted && asker.upload != this) {
            BatchedSocket earlier = asker.upload;
            if (earlier != null) {
                earlier.outbox.settle(Reason.ACKNOWLEDGE);
            }
            asker.upload = earlier != null && earlier.failure.isOwed() ? earlier : this;
        }
    }

    private boolean begin(SocketThread thread, SocketWrite write, long length) {
        String why = refusal != null ? refusal : batching.refusal;
        if (why == null) {
            int limit = space.forBatch(descriptor, unsent.socket, (int) length, batching.buffers.size);
            if (limit == 0) {
                why = space.lingers ? "SO_LINGER is set on it" : "its send buffer has no room to spare";
            } else {
                linkToAsker(thread);
                if (outbox.begin(write, (int) length, limit, thread.request)) {
                    return true;
                }
                why = "every buffer was in use";
            }
        }
        target.explain(why);
        return false;
    }

    /** A blocking write that the watchdog cut short goes on without the lock, since its caller expects all of it sent. */
    private long finishRide(SocketWrite write) {
        space.forget();
        pacing.endRun();
        if (!unsent.watch.signalled) {
            return write.rode;
        }
        long more = Call.FAILED;
        try {
            more = batching.kernel.sendRest(unsent.socket, write, write.rode);
            write.rode += more > 0 ? more : 0;
        } catch (IOException e) {
            // As the kernel does, report the bytes now and the failure next time.
            failure.cause = e;
        }
        try {
            target.counts.flushed(Reason.ORDER);
            batching.kernel.count(descriptor, Syscall.WRITEV, more, 0);
        } catch (RuntimeException | Error e) {
            Faults.RING[Faults.count++ & Faults.MASK] = e;
        }
        return write.rode;
    }

    /** Follows a write that passed. Had the peer refused the last batch, this write would have said so. */
    void wrote(long result, boolean allOrNothing) {
        if (result < 0 || (result < passing && !allOrNothing)) {
            space.forget();
            pacing.endRun();
        }
        failure.doubt(0);
        pacing.wrote(batching.kernel.nanoTime());
    }

    /** Precedes any other call that sends. Returns false if held bytes are in its way, and it may not wait. */
    boolean makeWay(SocketThread thread) throws IOException {
        beforeSending(thread);
        batching.flushOthers(outbox, thread.request);
        boolean clear = !unsent.holds() || outbox.flushBefore(null, Reason.ORDER, false) != Call.WOULD_BLOCK;
        failure.tell(thread);
        space.forget();
        return clear;
    }

    void refuse(String why) {
        refusal = why;
        target.explain(why);
    }

    /** The thread that wrote here goes on to something else. */
    void writerTurns(Reason reason) {
        if (reason == Reason.ACKNOWLEDGE) {
            outbox.flushForAnother();
        } else {
            outbox.flushIfFree(reason);
        }
        pacing.writerTurned();
    }

    /** Precedes a read of this socket, or a wait for it, on any thread. */
    void reading() {
        outbox.flushIfFree(Reason.READ);
        pacing.endRun();
    }

    void read(SocketThread thread, long result) throws IOException {
        if (result > 0) {
            failure.doubt(0);
            outbox.flushIfFree(Reason.READ);
            pacing.dataArrived(batching.kernel.nanoTime());
        } else if (result == 0) {
            // The kernel reports a reset once. If a flush was told, this read must not pass for a clean end.
            outbox.settle(Reason.READ);
            if (failure.isUntold()) {
                failure.tell(thread);
            }
        }
    }

    /** Precedes a change of an option or of the blocking mode, which the earlier writes must not be subject to. */
    void configuring(boolean option) {
        outbox.flush(Reason.ORDER);
        if (option) {
            space.optionChanged();
        }
    }

    /** Returns whether the shutdown was taken, to be made later. */
    boolean shutdownOutput(SocketThread thread) throws IOException {
        boolean taken = outbox.shutdownOutput();
        if (failure.isOwed()) {
            failure.tell(thread);
        }
        return taken;
    }

    /** A failure is not thrown from here: the descriptor would stay open, and the caller may be a selector. */
    void close(@Nullable SocketThread thread) {
        outbox.close();
        if (thread != null && thread.closing && failure.isOwed()) {
            thread.failed = failure;
        }
    }

    /** Whether its calls would come out wrong if batching forgot it. */
    boolean hasFailed() {
        BatchedSocket acknowledged = upload;
        return failure.cause != null
                || uploadFailure != null
                || (acknowledged != null && acknowledged.failure.isOwed());
    }
}
