package dev.systally.runtime.batch.socket;

import dev.systally.runtime.Call;
import dev.systally.runtime.Descriptor;
import dev.systally.runtime.Faults;
import dev.systally.runtime.Ledger;
import dev.systally.runtime.NativeMethod;
import dev.systally.runtime.ThreadState;
import dev.systally.runtime.batch.Reason;
import dev.systally.runtime.count.Syscall;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** What each of the application's calls on one stream socket does to its held bytes. */
final class Connection {
    /** A larger write gains little from a copy. */
    private static final int LARGEST_HELD = 4096;

    /** A connection that has made this many small writes is worth a line in the report. */
    private static final int HOT = 256;

    /** Another start of batching, with other options, makes its own connections. */
    final Flusher flusher;

    private final Descriptor descriptor;
    private final Habit habit;
    private final Pacing pacing;
    private final Room room = new Room();
    private final Outbox outbox;
    private final Batch batch;
    private final int largestHeld;

    /** Why nothing is ever held here. */
    private volatile @Nullable String refusal;

    /** The last thread to list this among its {@link Unflushed}. */
    private @Nullable ThreadState writer;

    private long passing;
    private int passedSmall;
    private volatile boolean failureReported;

    Connection(Flusher flusher, Descriptor descriptor, Habit habit) {
        this.flusher = flusher;
        this.descriptor = descriptor;
        this.habit = habit;
        pacing = new Pacing(habit, flusher.delay);
        outbox = new Outbox(flusher, descriptor, habit, pacing, room);
        batch = outbox.batch;
        largestHeld = Math.min(LARGEST_HELD, flusher.buffers.size / 2);
        refusal = habit.allowed ? null : "batch.include or batch.exclude leaves it out";
    }

    /**
     * Adds to a batch that this thread began. That makes it the channel's own: the channel was open after that, so its
     * number cannot have been another socket's. An interrupted thread is left to the JDK, which closes the channel.
     */
    int offer(ByteBuffer source) {
        Thread thread = Thread.currentThread();
        return batch.wasBegunBy(thread) && !thread.isInterrupted() ? outbox.offer(source, largestHeld) : 0;
    }

    /** Returns whether the write was taken, having set its result. */
    boolean write(Call call) throws IOException {
        long length = Writes.length(call);
        boolean small = length > 0 && length <= largestHeld;
        if (small && writer == call.thread && batch.holds() && outbox.add(call, (int) length)) {
            call.result = length;
            return true;
        }
        return writeSlowly(call, length, small);
    }

    private boolean writeSlowly(Call call, long length, boolean small) throws IOException {
        call.result = length;
        if (batch.holds()) {
            if (small) {
                listFor(call.thread);
                if (outbox.add(call, (int) length)) {
                    return true;
                }
            }
            boolean rides = length > largestHeld && !Writes.isArray(call) && Writes.iovecs(call) < Buffers.IOVECS;
            long rode = outbox.flushBefore(call, small ? Reason.FULL : Reason.ORDER, rides);
            if (rode != 0) {
                call.result = rode > 0 && rode < length ? finishRide(call, rode) : rode;
                return true;
            }
        }
        throwFailure();
        if (pacing.wantsToHold(small, System.nanoTime()) && tryToBegin(call, (int) length)) {
            return true;
        }
        if (small && ++passedSmall == HOT && habit.counts.whyNot == null && habit.counts.heldWrites() == 0) {
            String why = refusal;
            habit.counts.whyNot = why != null ? why : "a read or a pause comes between its small writes";
        }
        room.spend(length);
        passing = length;
        return false;
    }

    /** Nothing is held yet, so a write that could be made with no heap or stack to spare still is. */
    private boolean tryToBegin(Call call, int length) {
        try {
            return begin(call, length);
        } catch (OutOfMemoryError | StackOverflowError e) {
            return false;
        }
    }

    private boolean begin(Call call, int length) {
        String why = refusal;
        if (why == null) {
            int limit = room.forBatch(descriptor, batch.socket, length, flusher.buffers.size);
            if (limit == 0) {
                why = room.lingerIsZero ? "SO_LINGER is 0 on it" : "its send buffer has no room to spare";
            } else {
                listFor(call.thread);
                if (outbox.begin(call, length, limit)) {
                    return true;
                }
                why = "every buffer was in use";
            }
        }
        explain(why);
        return false;
    }

    @SuppressWarnings("ReferenceEquality") // They are constants, and this only saves a store.
    private void explain(String why) {
        if (habit.counts.whyNot != why) {
            habit.counts.whyNot = why;
        }
    }

    private void listFor(ThreadState thread) {
        if (writer != thread) {
            Unflushed.add(thread, this);
            writer = thread;
        }
    }

    /** A blocking write that the watchdog cut short goes on without the lock, since its caller expects all of it sent. */
    private long finishRide(Call call, long done) {
        room.forget();
        pacing.endRun();
        if (!batch.watch.signalled) {
            return done;
        }
        long more = Call.FAILED;
        try {
            more = Writes.writeRest(call, batch.socket, done);
        } catch (IOException e) {
            // As the kernel does, report the bytes now and the failure next time.
            batch.failure = e;
        }
        try {
            habit.counts.flushed(Reason.ORDER);
            Ledger.flush(
                    descriptor,
                    descriptor.target,
                    call.method.syscall == Syscall.WRITE ? Syscall.WRITE : Syscall.WRITEV,
                    more,
                    0);
        } catch (RuntimeException | Error e) {
            Faults.RING[Faults.count++ & Faults.MASK] = e;
        }
        return done + Math.max(0, more);
    }

    /** Follows a write that was not taken. */
    void wrote(Call call) {
        if (call.result < 0 || (call.result < passing && !Writes.isArray(call))) {
            room.forget();
            pacing.endRun();
        }
        pacing.wrote(System.nanoTime());
    }

    /** Precedes any other call that sends: a transfer, urgent data, or a write by a library's own native. */
    boolean send(Call call) throws IOException {
        boolean transfer = call.method.syscall == Syscall.SENDFILE;
        if (!transfer) {
            refuse(
                    call.method.syscall == Syscall.SEND && call.method.owner.indexOf("netty") < 0
                            ? "it carries urgent data"
                            : "it is written by a native transport, such as Netty's");
        }
        boolean inTheWay = batch.holds() && outbox.flushBefore(call, Reason.ORDER, false) == Call.WOULD_BLOCK;
        throwFailure();
        room.forget();
        if (inTheWay && !call.method.is(NativeMethod.HOLDABLE)) {
            throw Batch.asSocketFailure(new IOException("Socket buffer full"));
        }
        call.result = Call.WOULD_BLOCK;
        return inTheWay;
    }

    private void refuse(String why) {
        refusal = why;
        explain(why);
    }

    /** The thread that wrote here is about to wait, or has ended its request. */
    void writerTurns(ThreadState thread, Reason reason) {
        outbox.flushIfFree(reason);
        pacing.writerTurned();
        if (writer == thread) {
            writer = null;
        }
    }

    /** Precedes a read of this socket, or a wait for it, on any thread. */
    void reading() {
        outbox.flushIfFree(Reason.READ);
        pacing.endRun();
    }

    void read(Call call) throws IOException {
        if (call.result > 0) {
            outbox.flushIfFree(Reason.READ);
            pacing.dataArrived();
        } else if (call.result == 0) {
            // The kernel reports a reset once. If a flush was told, this read must not pass for a clean end.
            outbox.flush(Reason.READ);
            throwNewFailure();
        }
    }

    /** Precedes a change of an option or of the blocking mode, which the earlier writes must not be subject to. */
    void configuring(boolean option) {
        outbox.flush(Reason.ORDER);
        if (option) {
            room.optionChanged();
        }
    }

    /** Returns whether the shutdown was taken, to be made later. */
    boolean shutdownOutput(Call call) throws IOException {
        call.result = 0;
        boolean taken = outbox.shutdownOutput();
        throwNewFailure();
        return taken;
    }

    /** A failure is not thrown from here: the descriptor would stay open, and the caller may be a selector. */
    void close() {
        outbox.close();
        writer = null;
    }

    /** Every write after a failed flush fails too, or the stream would have a hole in it. */
    private void throwFailure() throws IOException {
        IOException failure = batch.failure;
        if (failure != null) {
            failureReported = true;
            throw Batch.asSocketFailure(failure);
        }
    }

    private void throwNewFailure() throws IOException {
        if (!failureReported) {
            throwFailure();
        }
    }
}
