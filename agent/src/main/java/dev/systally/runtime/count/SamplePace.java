package dev.systally.runtime.count;

import dev.systally.runtime.label.Target;
import dev.systally.runtime.label.Templates;
import org.jspecify.annotations.Nullable;

/**
 * Decides when one key's stack is sampled: on its first calls, then at ever wider steps, and at last every ten seconds.
 * Each key has its own pace, so a rare culprit is caught beside a busy one. Races here only move a sample.
 */
public final class SamplePace {
    private static final int FIRST_CALLS = 3;
    private static final long SECOND = 1_000_000_000;

    /** Findings look at the last 30 seconds, and should have a few samples from those. */
    private static final long LONGEST_STEP = 10 * SECOND;

    /** New keys and old ones draw on separate allowances, so that busy keys cannot starve a new one. */
    private static final Allowance NEW = new Allowance(50, 200);

    private static final Allowance OLD = new Allowance(10, 50);

    /** For a new key that keeps being refused, and so may raise a finding that has no line. A start uses up the first. */
    private static final Allowance STARVED = new Allowance(10, 100);

    private static final int STARVED_AFTER = 8;

    private static final int SHARED_BITS = 10;
    private static final @Nullable SamplePace[] SHARED = new SamplePace[1 << SHARED_BITS];

    private int taken;
    private int refusals;
    private int mostLookups;
    private long timedCalls;
    private long nextStep;
    private long lastNanos;

    /** The pace for a request whose route is not known yet, by the {@link Templates#shape} of its path. */
    public static SamplePace of(int shape, Target target, Syscall syscall) {
        int index = Cells.hash(shape, target, syscall) >>> (32 - SHARED_BITS);
        SamplePace pace = SHARED[index];
        if (pace == null) {
            pace = new SamplePace();
            SHARED[index] = pace;
        }
        return pace;
    }

    /** Whether every call should ask {@link #isDue}. After that, only the timed ones need to. */
    public boolean isNew() {
        return taken < FIRST_CALLS;
    }

    public boolean isDue() {
        long now = System.nanoTime();
        boolean due = isNew()
                ? NEW.take(now) || (taken == 0 && ++refusals >= STARVED_AFTER && STARVED.take(now))
                : (++timedCalls >= nextStep || now - lastNanos > LONGEST_STEP) && OLD.take(now);
        if (due) {
            taken = Math.min(taken + 1, FIRST_CALLS);
            nextStep = timedCalls + timedCalls / 2 + 1;
            lastNanos = now;
        }
        return due;
    }

    /** Whether a path that has been looked up so often could set a record: 4, 8, 16 and so on. */
    public static boolean isMilestone(int lookups) {
        return lookups >= 4 && (lookups & (lookups - 1)) == 0;
    }

    /** The path that is looked up most is the first at each milestone, so a sample there is sure to catch it. */
    public boolean isRecord(int lookups) {
        if (lookups <= mostLookups || !isMilestone(lookups)) {
            return false;
        }
        mostLookups = lookups;
        return true;
    }

    /** For a key that has no line at fault. */
    public void skip() {
        taken = FIRST_CALLS;
    }

    static void reset() {
        for (int i = 0; i < SHARED.length; i++) {
            SHARED[i] = null;
        }
    }

    /** A token bucket. */
    private static final class Allowance {
        private final long interval;
        private final long burst;
        private long spentUntil;

        Allowance(int perSecond, int burst) {
            this.interval = SECOND / perSecond;
            this.burst = burst * interval;
            this.spentUntil = System.nanoTime() - this.burst;
        }

        boolean take(long now) {
            long spent = now - spentUntil > burst ? now - burst : spentUntil;
            if (now - spent < interval) {
                return false;
            }
            spentUntil = spent + interval;
            return true;
        }
    }
}
