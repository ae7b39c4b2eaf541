package dev.systally.runtime.cure.write;

import dev.systally.runtime.cure.Reason;
import dev.systally.runtime.jvm.Faults;
import dev.systally.runtime.jvm.Platform;
import java.util.concurrent.locks.LockSupport;

/**
 * The timer of one pipe, or of the files on one device. While batches keep coming it wakes by itself, once a delay, so
 * writers need not wake it. After a delay with none it sleeps with no timeout.
 */
final class FlushTimer implements Runnable {
    /** A little under the delay, to leave time for the wake-up and the write. */
    final long holdNanos;

    final Destination destination;

    private final FileBatches batches;
    private final Thread thread;

    /** Whether a batch has begun since the last look. */
    private volatile boolean busy;

    private volatile boolean asleep;

    private FlushTimer(FileBatches batches, Destination destination, long delayNanos) {
        this.batches = batches;
        this.destination = destination;
        this.holdNanos = delayNanos - delayNanos / 10;
        this.thread = Platform.get().newThread("systally-flush", this);
    }

    static FlushTimer start(FileBatches batches, Destination destination, long delayNanos) {
        FlushTimer timer = new FlushTimer(batches, destination, delayNanos);
        timer.thread.setDaemon(true);
        timer.thread.start();
        return timer;
    }

    /** This sets busy and then reads asleep; the thread does the opposite. So at least one sees the other. */
    void expectWork() {
        busy = true;
        if (asleep) {
            asleep = false;
            wake();
        }
    }

    void wake() {
        LockSupport.unpark(thread);
    }

    @Override
    public void run() {
        boolean last = false;
        while (!last) {
            try {
                boolean stopping = batches.isStopped();
                boolean wasBusy = busy;
                busy = false;
                long wait = flushWhatIsDue(stopping);
                last = stopping && wait == Long.MAX_VALUE;
                if (!last) {
                    sleep(wait < Long.MAX_VALUE ? wait : wasBusy ? holdNanos : Long.MAX_VALUE);
                }
            } catch (RuntimeException | Error e) {
                // Most likely the heap is full. The bytes are still held, so try again.
                Faults.add(e);
                LockSupport.parkNanos(holdNanos);
            }
        }
    }

    /** Returns how long it is until the next batch is due. */
    private long flushWhatIsDue(boolean stopping) {
        long wait = Long.MAX_VALUE;
        long start = System.nanoTime();
        for (int i = 0; i < batches.count(); i++) {
            FileBatch batch = batches.at(i);
            if (batch == null || batch.timer != this) {
                continue;
            }
            Reason hurry = stopping && batch.failure == null ? Reason.STOP : batch.hurry;
            if (hurry != null || batch.deadline - start <= 0) {
                flush(batch, hurry == null ? Reason.TIMER : hurry);
            }
            if (batches.at(i) == batch) {
                wait = Math.min(wait, batch.deadline - start);
            }
        }
        return wait == Long.MAX_VALUE ? wait : wait - (System.nanoTime() - start);
    }

    private void flush(FileBatch batch, Reason reason) {
        if (batch.givenUp) {
            batch.retryLater();
            batches.endThoseKnownToHaveFailed();
        } else {
            batch.file.flush(batch, reason);
        }
    }

    private void sleep(long nanos) {
        // An application may interrupt every thread that it can find, and then no park would wait.
        Thread.interrupted();
        // A monitor that a flush waited for does not use up the permit, so no wake is lost.
        if (nanos < Long.MAX_VALUE) {
            LockSupport.parkNanos(nanos);
            return;
        }
        asleep = true;
        if (!busy && !batches.isStopped()) {
            LockSupport.park();
        }
        asleep = false;
    }
}
