package dev.systally.runtime.cure.outbound;

import dev.systally.runtime.cure.Reason;
import org.jspecify.annotations.Nullable;

/**
 * Decides which writes of a connection are worth holding. A run is a series of small writes with no read or pause among
 * them, and the first {@link #threshold} of each go straight out. Backing off raises that past the length of the run
 * that did badly, so the same conversation is not held again, while a real stream soon is.
 *
 * <p>Writers, readers and the timer share these fields with no lock. A lost update costs a syscall or one delay, and
 * never a byte.
 */
public final class SocketPacing {
    static final int FIRST_THRESHOLD = 4;

    /** A header and its body are never held, whatever came before. */
    private static final int LOWEST_THRESHOLD = 2;

    private static final int HIGHEST_THRESHOLD = 4096;

    /** What follows a long silence unasked is most likely an event, in a few writes, that someone is waiting for. */
    private static final int LONGER_FOR_EVENTS = 6;

    /** A batch of fewer writes does not pay for waking the timer. */
    private static final int WORTH_HOLDING = 8;

    /** A batch of this many saves about as much time as the default delay costs. */
    private static final int WORTH_WAITING = 256;

    private static final int WRITES_PER_CLOCK = 8;

    /** Poor batches in a row add up to this before a back-off. */
    private static final int MOST_DEMERITS = 24;

    private static final int POOR = 8;

    /** A writer that has gone quiet and is still runnable has most likely only lost its processor. */
    private static final int DOUBTFUL = 1;

    /** A pause of a quarter of the delay ends a run, and so does one of this length. It is also a long silence. */
    private static final long LONGEST_GAP_NANOS = 10_000_000;

    // A back-off lasts 10 seconds at first, and doubles up to about 10 minutes.
    private static final long BACK_OFF_NANOS = 10_000_000_000L;
    private static final int MOST_DOUBLINGS = 6;

    private static final String CONVERSATION = "it carries a conversation, and holding a write would delay the reply";
    private static final String TOO_LITTLE = "its runs of small writes are too short to gain from it";

    private final TargetPacing target;
    private final long delay;
    private final long gap;
    private final int longerAfterSilence;

    private int threshold;
    private int demerits;
    private int run;
    private int batchesInRun;
    private long lastEnd;

    /** Whether the last write read no clock. */
    private boolean untimed;

    /** Whether the next write is the connection's first, or follows data from the peer. */
    private boolean prompted = true;

    /** 0 while not backed off. */
    private long backedOffUntil;

    private int backOffs;

    /** Whether this connection backed off itself, and did not just start from another's verdict. */
    private boolean backedOff;

    /** The size of a batch that sat until the timer came, while it is not known whether anyone was waiting for it. */
    private volatile int lateWrites;

    private int lateDemerits;

    /** A stream may carry one event in several writes, where a datagram is a message by itself. */
    public SocketPacing(TargetPacing target, long delay, boolean stream) {
        longerAfterSilence = stream ? LONGER_FOR_EVENTS : 0;
        this.target = target;
        this.delay = delay;
        gap = Math.min(delay / 4, LONGEST_GAP_NANOS);
        threshold = target.threshold;
        demerits = target.demerits;
        backedOffUntil = target.backedOffUntil;
    }

    /** The clock costs more than the rest of a held write, so only a batch's first few read it, and then one in so many. */
    public static boolean isTimed(int writesBefore) {
        return writesBefore < WORTH_WAITING
                && (writesBefore < WRITES_PER_CLOCK || writesBefore % WRITES_PER_CLOCK == 0);
    }

    /** Whether the next write starts a run, and so goes straight out whatever the time is. */
    public boolean isBetweenRuns() {
        return run == 0 && lateWrites == 0;
    }

    /** Notes such a write, in place of {@link #wantsToHold} and {@link #wrote}. */
    public void startedRun() {
        run = 1;
        untimed = true;
    }

    /** Notes a write that finds nothing held, and returns whether it should start a batch. */
    public boolean wantsToHold(boolean small, long now) {
        int late = lateWrites;
        if (late > 0) {
            lateWrites = 0;
            if (late < WORTH_HOLDING) {
                poor(late, lateDemerits, TOO_LITTLE, now);
            } else if (now - lastEnd < delay) {
                // A writer that resumes as soon as the timer has flushed was waiting, by a way that no hook sees.
                poor(late, lateDemerits, CONVERSATION, now);
            } else {
                good();
            }
        }
        if (untimed) {
            untimed = false;
        } else if (now - lastEnd > gap) {
            endRun();
            if (!prompted && now - lastEnd > LONGEST_GAP_NANOS) {
                run = -longerAfterSilence;
            }
        }
        prompted = false;
        if (backedOffUntil != 0 && now - backedOffUntil > 0) {
            backedOffUntil = 0;
            backedOff = false;
            threshold = FIRST_THRESHOLD;
        }
        if (small && run < threshold) {
            run++;
            return false;
        }
        return small;
    }

    /** A gap is measured from the end of a syscall, so that a slow kernel or a tracer does not look like a pause. */
    public void wrote(long now) {
        lastEnd = now;
    }

    public void endRun() {
        run = 0;
        batchesInRun = 0;
    }

    /** The writing thread has reached a flush point, so it was not the timer that it waited for. */
    public void writerTurned() {
        if (lateWrites != 0) {
            lateWrites = 0;
        }
        endRun();
    }

    public void dataArrived(long now) {
        prompted = true;
        int late = lateWrites;
        if (late > 0) {
            lateWrites = 0;
            backOff(late, CONVERSATION, now);
        }
        endRun();
    }

    /** Judges a batch. This comes before its syscall, since the reply may come before that returns. */
    public void judge(Reason reason, int writes, long lastWrite, long now, @Nullable Thread writer) {
        boolean first = batchesInRun++ == 0;
        if (reason == Reason.TIMER && writes < WORTH_WAITING && now - lastWrite > delay / 2) {
            endRun();
            lastEnd = now;
            lateDemerits = isRunnable(writer) ? DOUBTFUL : POOR;
            lateWrites = writes;
        } else if (writes >= WORTH_HOLDING) {
            good();
        } else if (reason == Reason.TIMER || (first && endsRun(reason, writer))) {
            poor(writes, POOR, TOO_LITTLE, now);
        }
    }

    /** Another thread's output says nothing about this run. Two streams that backed off for it would starve each other. */
    private static boolean endsRun(Reason reason, @Nullable Thread writer) {
        return reason == Reason.ACKNOWLEDGE
                ? writer == Thread.currentThread()
                : reason != Reason.FULL && reason != Reason.ORDER;
    }

    private static boolean isRunnable(@Nullable Thread thread) {
        try {
            return thread != null && thread.getState() == Thread.State.RUNNABLE;
        } catch (RuntimeException overridden) {
            return false;
        }
    }

    private void good() {
        demerits = 0;
        if (!backedOff) {
            threshold = LOWEST_THRESHOLD;
            backedOffUntil = 0;
        }
        if (target.counts.whyNot != null) {
            target.counts.whyNot = null;
        }
        teach();
    }

    private void poor(int writes, int howPoor, String why, long now) {
        demerits += howPoor;
        if (demerits >= MOST_DEMERITS) {
            backOff(writes, why, now);
        } else {
            teach();
        }
    }

    private void backOff(int writes, String why, long now) {
        threshold = Math.min(2 * (threshold + writes), HIGHEST_THRESHOLD);
        demerits = 0;
        backedOff = true;
        backedOffUntil = (now + (BACK_OFF_NANOS << backOffs)) | 1;
        backOffs = Math.min(backOffs + 1, MOST_DOUBLINGS);
        target.counts.whyNot = why;
        endRun();
        teach();
    }

    /** Stores only a change, since every connection of a busy port reads the same cache line. */
    private void teach() {
        if (target.threshold != threshold || target.demerits != demerits) {
            target.threshold = threshold;
            target.demerits = demerits;
            target.backedOffUntil = backedOffUntil;
        }
    }
}
