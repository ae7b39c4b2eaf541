package dev.systally.runtime.batch.file;

import dev.systally.runtime.Faults;
import dev.systally.runtime.Platform;
import dev.systally.runtime.batch.Reason;
import java.util.concurrent.locks.LockSupport;

/**
 * The timer of one pipe, or of the files on one device. While batches keep coming it wakes by itself, once a delay, so
 * writers need not wake it. After a delay with none it sleeps with no timeout.
 */
final class Flusher implements Runnable {
    /** A little under the delay, to leave time for the wake-up and the write. */
    final long holdNanos;

    private final Batches batches;
    private final Thread thread;

    /** Whether a batch has begun since the last look. */
    private volatile boolean busy;

    private volatile boolean asleep;

    private Flusher(Batches batches, long delayNanos) {
        this.batches = batches;
        this.holdNanos = delayNanos - delayNanos / 10;
        this.thread = Platform.get().newThread("systally-flush", this);
    }

    static Flusher start(Batches batches, long delayNanos) {
        Flusher flusher = new Flusher(batches, delayNanos);
        flusher.thread.setDaemon(true);
        flusher.thread.start();
        return flusher;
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
                last = stopping;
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
            Batch batch = batches.at(i);
            if (batch == null || batch.flusher != this) {
                continue;
            }
            Reason hurry = stopping ? Reason.STOP : batch.hurry;
            if (hurry != null || batch.deadline - start <= 0) {
                batch.sink.flush(batch, hurry == null ? Reason.TIMER : hurry);
            } else {
                wait = Math.min(wait, batch.deadline - start);
            }
        }
        return wait == Long.MAX_VALUE ? wait : wait - (System.nanoTime() - start);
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
