package dev.systally.runtime.cure.socket;

import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.cure.BatchCounts;
import dev.systally.runtime.cure.Reason;
import dev.systally.runtime.cure.outbound.BufferPool;
import dev.systally.runtime.cure.outbound.SocketPacing;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.jvm.Faults;
import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that one socket holds, and their way to the kernel. Whatever changes them runs under the {@link Outbox}'s
 * lock. Any call here can overflow the stack, so each step leaves a state that the next flush can go on from.
 */
final class UnsentBytes {
    private static final long FIRST_RETRY_NANOS = 1_000_000;
    private static final long LONGEST_RETRY_NANOS = 64_000_000;

    /** Our own object for the descriptor, so that a socket which the application drops is still collected. */
    final FileDescriptor socket;

    final FlushWatchdog.Watch watch = new FlushWatchdog.Watch();

    /** When the timer should flush. */
    volatile long due;

    /** Set before {@link #holds} turns false, so a writer that finds nothing held also finds it. */
    final SocketFailure failure;

    volatile int slot = BufferPool.NONE;

    /** The request whose writes these are, if they are any's. */
    volatile @Nullable Object request;

    boolean shutsDownWhenSent;

    private final SocketBatching batching;
    private final SocketKernel kernel;
    private final Descriptor descriptor;
    private final BatchCounts counts;
    private final SocketPacing pacing;
    private final SendSpace space;

    private long start;
    private int limit;
    private int used;
    private int sent;
    private int writes;
    private long lastWrite;
    private @Nullable Thread writer;

    /** Above 0 once a flush has fallen short. */
    private volatile long retryNanos;

    /** Set while the bytes outlive the application's descriptor. */
    private @Nullable FileDescriptor duplicate;

    UnsentBytes(
            SocketBatching batching, Descriptor descriptor, BatchCounts counts, SocketPacing pacing, SendSpace space) {
        this.batching = batching;
        kernel = batching.kernel;
        this.descriptor = descriptor;
        this.counts = counts;
        this.pacing = pacing;
        this.space = space;
        socket = kernel.wrap(descriptor.number);
        failure = new SocketFailure(kernel, counts);
    }

    boolean holds() {
        return slot != BufferPool.NONE;
    }

    /** Needs no lock: only the thread itself can make this true. */
    boolean wasBegunBy(Thread thread) {
        return writer == thread;
    }

    boolean fellShort() {
        return retryNanos > 0;
    }

    /** The mode of a socket that was open before an attach is unknown, until a write is seen to block. */
    boolean blocks() {
        return watch.signalled || (descriptor.seenOpening && !descriptor.nonBlocking);
    }

    boolean begin(Outbox owner, int most, @Nullable Object forRequest) {
        if (holds() || failure.cause != null) {
            return false;
        }
        due = kernel.nanoTime() + batching.delay;
        request = forRequest;
        int claimed = batching.buffers.claim(owner);
        if (claimed == BufferPool.NONE) {
            return false;
        }
        start = batching.buffers.address(claimed);
        batching.timer.expectBatch();
        // Waking the timer may have cost this thread its processor.
        due = kernel.nanoTime() + batching.delay;
        writer = Thread.currentThread();
        used = 0;
        sent = 0;
        writes = 0;
        retryNanos = 0;
        limit = most;
        slot = claimed;
        return true;
    }

    boolean add(SocketWrite write, int length) {
        if (length > limit - used) {
            return false;
        }
        noteTime();
        write.copyTo(start + used);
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
        if (!kernel.copy(source, position, start + used, length)) {
            return 0;
        }
        source.position(position + length);
        used += length;
        writes++;
        return length;
    }

    private void noteTime() {
        if (SocketPacing.isTimed(writes)) {
            lastWrite = kernel.nanoTime();
        }
    }

    /** One attempt that does not wait for the peer. */
    void flush(Reason reason) {
        if (!holds()) {
            return;
        }
        int most = fellShort() && isOurs() ? space.now(file()) : Integer.MAX_VALUE;
        if (most > 0) {
            send(reason, most, null);
        } else {
            retryLater(false);
        }
    }

    /** A write that might block must not do so under the lock, which other threads' output waits for. */
    boolean canCarry(SocketWrite write) {
        return write.canRide() && (descriptor.nonBlocking || space.fits(used - sent + write.length()));
    }

    /** One writev of up to {@code most} held bytes, and then of the rider's. */
    void send(Reason reason, int most, @Nullable SocketWrite rider) {
        limit = 0;
        if (writes > 0) {
            failure.doubt(writes > 1 || rider != null ? used : 0);
            judge(reason);
            writes = 0;
            writer = null;
        }
        if (failure.cause == null && !isOurs()) {
            failure.cause = new IOException("Socket closed");
        }
        int length = Math.min(used - sent, most);
        long result = failure.cause == null && length > 0 ? writev(reason, length, rider) : 0;
        if (failure.cause != null || sent == used) {
            finish();
        } else {
            space.forget();
            pacing.endRun();
            retryLater(result > 0);
        }
    }

    private void judge(Reason reason) {
        try {
            counts.held(writes, used);
            pacing.judge(reason, writes, lastWrite, kernel.nanoTime(), writer);
        } catch (OutOfMemoryError e) {
            // Code that runs for the first time may need the heap to be linked. The bytes must leave all the same.
        }
    }

    private long writev(Reason reason, int length, @Nullable SocketWrite rider) {
        long began = kernel.nanoTime();
        long result = Call.FAILED;
        watch.signalled = false;
        try {
            if (!descriptor.nonBlocking) {
                batching.watchdog.begin(watch);
            }
            result = kernel.send(file(), start, sent, length, rider);
            // No call may come between the syscall and these lines, or the same bytes could be sent again.
            sent += result <= 0 ? 0 : result < length ? (int) result : length;
            if (rider != null && result > length) {
                rider.rode = result - length;
            }
        } catch (IOException e) {
            failure.cause = e;
        } finally {
            watch.signalId = 0;
            while (watch.signalling) {
                Thread.onSpinWait();
            }
            watch.flusher = null;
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
            long now = kernel.nanoTime();
            pacing.wrote(now);
            space.spend(Math.max(0, result));
            counts.flushed(reason);
            if (rode > 0) {
                counts.held(1, rode);
            }
            kernel.count(descriptor, Syscall.WRITEV, result, now - began);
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
        due = kernel.nanoTime() + retryNanos;
        if (first) {
            batching.timer.reschedule();
        }
    }

    void confirm() {
        if (!holds() && isOurs()) {
            failure.check(socket);
        }
    }

    /** Keeps the connection open under another number, as the kernel would for the bytes in its own buffer. */
    boolean outliveDescriptor() {
        try {
            if (duplicate == null) {
                duplicate = kernel.duplicate(socket);
            }
            return true;
        } catch (IOException | OutOfMemoryError e) {
            return false;
        }
    }

    private void finish() {
        limit = 0;
        writer = null;
        request = null;
        if (sent < used) {
            failure.lose(used - sent);
            sent = used;
        }
        if (shutsDownWhenSent || duplicate != null) {
            endConnection();
        }
        int freed = slot;
        slot = BufferPool.NONE;
        batching.buffers.release(freed);
    }

    private void endConnection() {
        FileDescriptor own = duplicate;
        try {
            try {
                if (shutsDownWhenSent && isOurs()) {
                    kernel.shutdownOutput(file());
                }
            } finally {
                shutsDownWhenSent = false;
                duplicate = null;
                if (own != null) {
                    kernel.close(own);
                }
            }
        } catch (IOException e) {
            // The connection has ended already.
        }
    }
}
