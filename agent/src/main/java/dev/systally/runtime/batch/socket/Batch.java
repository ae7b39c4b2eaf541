package dev.systally.runtime.batch.socket;

import dev.systally.runtime.Call;
import dev.systally.runtime.Descriptor;
import dev.systally.runtime.Descriptors;
import dev.systally.runtime.Faults;
import dev.systally.runtime.Ledger;
import dev.systally.runtime.Platform;
import dev.systally.runtime.batch.BatchCounts;
import dev.systally.runtime.batch.Reason;
import dev.systally.runtime.count.Syscall;
import java.io.FileDescriptor;
import java.io.IOException;
import java.net.SocketException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that one socket holds, and their way to the kernel. Whatever changes them runs under the {@link Outbox}'s
 * lock. Any call here can overflow the stack, so each step leaves a state that the next flush can go on from.
 */
final class Batch {
    private static final long FIRST_RETRY_NANOS = 1_000_000;
    private static final long LONGEST_RETRY_NANOS = 64_000_000;

    /** The clock costs more than the rest of a held write, so only the first few read it, and then one in so many. */
    private static final int WRITES_PER_CLOCK = 8;

    /** Our own object for the descriptor, so that a socket which the application drops is still collected. */
    final FileDescriptor socket;

    final Watchdog.Watch watch = new Watchdog.Watch();

    /** When the timer should flush. */
    volatile long due;

    /** Set before {@link #holds} turns false, so a writer that finds nothing held also finds this. */
    volatile @Nullable IOException failure;

    boolean shutsDownWhenSent;

    private final Flusher flusher;
    private final Descriptor descriptor;
    private final BatchCounts counts;
    private final Pacing pacing;
    private final Room room;

    private volatile int slot = Buffers.NONE;
    private long start;
    private int limit;
    private int used;
    private int sent;
    private int writes;
    private long lastWrite;
    private @Nullable Thread writer;

    /** Above 0 once a flush has fallen short. */
    private long retryNanos;

    /** Set while the bytes outlive the application's descriptor. */
    private @Nullable FileDescriptor duplicate;

    Batch(Flusher flusher, Descriptor descriptor, BatchCounts counts, Pacing pacing, Room room) {
        this.flusher = flusher;
        this.descriptor = descriptor;
        this.counts = counts;
        this.pacing = pacing;
        this.room = room;
        socket = Platform.get().wrap(descriptor.number);
    }

    boolean holds() {
        return slot != Buffers.NONE;
    }

    /** Needs no lock: only the thread itself can make this true. */
    boolean wasBegunBy(Thread thread) {
        return writer == thread;
    }

    boolean isIn(int buffer) {
        return slot == buffer;
    }

    /** The mode of a socket that was open before an attach is unknown, until a write is seen to block. */
    boolean blocks() {
        return watch.signalled || (descriptor.seenOpening && !descriptor.nonBlocking);
    }

    boolean begin(Outbox owner, int most) {
        if (holds() || failure != null) {
            return false;
        }
        due = System.nanoTime() + flusher.delay;
        int claimed = flusher.buffers.claim(owner);
        if (claimed == Buffers.NONE) {
            return false;
        }
        start = flusher.buffers.address(claimed) + Buffers.HEADER;
        flusher.expectBatch();
        // Waking the timer may have cost this thread its processor.
        due = System.nanoTime() + flusher.delay;
        writer = Thread.currentThread();
        used = 0;
        sent = 0;
        writes = 0;
        retryNanos = 0;
        limit = most;
        slot = claimed;
        return true;
    }

    boolean add(Call call, int length) {
        if (length > limit - used) {
            return false;
        }
        noteTime();
        Writes.copy(call, start + used);
        used += length;
        writes++;
        return true;
    }

    /** Takes all that remains, and returns how much that is; or takes nothing. */
    int add(ByteBuffer source, int largest) {
        int position = source.position();
        int length = source.limit() - position;
        if (length <= 0 || length > largest || length > limit - used) {
            return 0;
        }
        noteTime();
        if (!SocketCalls.get().copy(source, position, start + used, length)) {
            return 0;
        }
        source.position(position + length);
        used += length;
        writes++;
        return length;
    }

    private void noteTime() {
        if (writes < Pacing.WORTH_WAITING && (writes < WRITES_PER_CLOCK || writes % WRITES_PER_CLOCK == 0)) {
            lastWrite = System.nanoTime();
        }
    }

    /** One attempt that does not wait for the peer. */
    void flush(Reason reason) {
        if (!holds()) {
            return;
        }
        int most = Integer.MAX_VALUE;
        if (retryNanos > 0 && isOurs()) {
            try {
                most = Room.now(file());
            } catch (IOException e) {
                failure = e;
            }
        }
        if (most > 0) {
            send(reason, most, null);
        } else {
            retryLater(false);
        }
    }

    /** One writev of up to {@code most} held bytes, and then of the rider's. Returns how many of the rider's left. */
    long send(Reason reason, int most, @Nullable Call rider) {
        limit = 0;
        if (writes > 0) {
            pacing.judge(reason, writes, System.nanoTime() - lastWrite, writer);
            counts.held(writes, used);
            writes = 0;
            writer = null;
        }
        if (failure == null && !isOurs()) {
            failure = new IOException("Socket closed");
        }
        int length = Math.min(used - sent, most);
        long result = failure == null && length > 0 ? writev(reason, length, rider) : 0;
        if (failure != null || sent == used) {
            finish();
        } else {
            room.forget();
            pacing.endRun();
            retryLater(result > 0);
        }
        return Math.max(0, result - length);
    }

    private long writev(Reason reason, int length, @Nullable Call rider) {
        long iovecs = start - Buffers.HEADER;
        int count = 1;
        Writes.describe(start + sent, length, iovecs);
        if (rider != null) {
            Writes.describe(rider, iovecs + Writes.IOVEC);
            count += (int) Writes.iovecs(rider);
        }
        long began = System.nanoTime();
        long result = Call.FAILED;
        watch.signalled = false;
        try {
            if (!descriptor.nonBlocking) {
                flusher.watchdog.begin(watch);
            }
            result = Platform.get().writev(file(), iovecs, count);
            // No call may come between the syscall and this line, or the same bytes could be sent again.
            sent += result <= 0 ? 0 : result < length ? (int) result : length;
        } catch (IOException e) {
            failure = e;
        } finally {
            watch.thread = 0;
            while (watch.signalling) {
                Thread.onSpinWait();
            }
        }
        account(reason, result, result - length, began);
        return result;
    }

    /** A rider's bytes have left, so nothing may be thrown that would have the application's native send them again. */
    @SuppressWarnings("ThreadPriorityCheck") // The yield is there for its syscall.
    private void account(Reason reason, long result, long rode, long began) {
        try {
            if (watch.signalled) {
                // Any syscall takes delivery of the signal, which must not cut short one of the application's.
                Thread.yield();
            }
            long now = System.nanoTime();
            pacing.wrote(now);
            room.spend(Math.max(0, result));
            counts.flushed(reason);
            if (rode > 0) {
                counts.held(1, rode);
            }
            Ledger.flush(descriptor, descriptor.target, Syscall.WRITEV, result, now - began);
        } catch (RuntimeException | Error e) {
            Faults.RING[Faults.count++ & Faults.MASK] = e;
        }
    }

    private FileDescriptor file() {
        FileDescriptor own = duplicate;
        return own == null ? socket : own;
    }

    /** False if native code closed the descriptor unseen, and its number has been given out again. */
    private boolean isOurs() {
        return duplicate != null || Descriptors.find(descriptor.number) == descriptor;
    }

    private void retryLater(boolean progressed) {
        boolean first = retryNanos == 0;
        retryNanos = first || progressed ? FIRST_RETRY_NANOS : Math.min(2 * retryNanos, LONGEST_RETRY_NANOS);
        due = System.nanoTime() + retryNanos;
        if (first) {
            flusher.reschedule();
        }
    }

    /** Keeps the connection open under another number, as the kernel would for the bytes in its own buffer. */
    void outliveDescriptor() {
        if (!holds() || duplicate != null) {
            return;
        }
        try {
            duplicate = Platform.get().wrap(SocketCalls.get().duplicate(descriptor.number));
        } catch (IOException e) {
            failure = e;
            finish();
        }
    }

    /** Ends the stream here, since a later write would leave a hole in it. */
    int abandon() {
        if (!holds()) {
            return 0;
        }
        int lost = used - sent;
        failure = new IOException("Broken pipe");
        shutsDownWhenSent = isOurs();
        finish();
        return lost;
    }

    private void finish() {
        limit = 0;
        writer = null;
        if (sent < used) {
            counts.lost(used - sent);
            sent = used;
            counts.whyNot = "a flush failed, as when the peer has gone";
        }
        if (shutsDownWhenSent || duplicate != null) {
            endConnection();
        }
        int freed = slot;
        slot = Buffers.NONE;
        flusher.buffers.release(freed);
    }

    private void endConnection() {
        FileDescriptor own = duplicate;
        try {
            try {
                if (shutsDownWhenSent && isOurs()) {
                    SocketCalls.get().shutdownOutput(file());
                }
            } finally {
                shutsDownWhenSent = false;
                duplicate = null;
                if (own != null) {
                    SocketCalls.get().close(Platform.get().number(own));
                }
            }
        } catch (IOException e) {
            // The connection has ended already.
        }
    }

    /** A new exception, with the caller's stack, of the type that every socket API may throw. */
    static SocketException asSocketFailure(IOException cause) {
        SocketException failure = new SocketException(cause.getMessage());
        failure.initCause(cause);
        return failure;
    }
}
