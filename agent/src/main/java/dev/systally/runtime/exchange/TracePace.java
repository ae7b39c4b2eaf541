package dev.systally.runtime.exchange;

import dev.systally.runtime.count.SampledSite;
import org.jspecify.annotations.Nullable;

/**
 * Decides which requests are traced, so that each of their exchanges has its line: a route's first, then at ever wider
 * steps, and at last one every ten seconds. Races here only move a sample.
 */
public final class TracePace {
    private static final long SECOND = 1_000_000_000;

    /** Findings look at the last 30 seconds, and should have a few traces from those. */
    private static final long LONGEST_STEP = 10 * SECOND;

    /** A stack takes about 0.1 ms, so all traces together use half a percent of one core, after a burst of 0.3 s. */
    private static final long NANOS_PER_STACK = SECOND / 50;

    private static final long BURST = 3000 * NANOS_PER_STACK;

    /** The part of the burst that only a route's first traces may use, so that busy routes cannot starve a new one. */
    private static final long KEPT_FOR_NEW = BURST / 3;

    private static final int FIRST_TRACES = 3;
    private static final int BITS = 10;
    private static final @Nullable TracePace[] PACES = new TracePace[1 << BITS];

    private static long spentUntil = System.nanoTime() - BURST;

    private int traces;
    private long asked;
    private long askedAtLast;
    private long lastNanos;

    private TracePace() {}

    /** Returns how many requests of this key the present one stands for, or 0 if it is not to be traced. */
    public static long weightOf(int key) {
        int index = (key * 0x9E3779B1) >>> (32 - BITS);
        TracePace pace = PACES[index];
        if (pace == null) {
            pace = new TracePace();
            PACES[index] = pace;
        }
        return SampledSite.isOn ? pace.next() : 0;
    }

    private long next() {
        long now = System.nanoTime();
        long weight = ++asked - askedAtLast;
        boolean due = weight > askedAtLast / 2 || now - lastNanos > LONGEST_STEP;
        if (!due || now - spentUntil <= (traces < FIRST_TRACES ? 0 : KEPT_FOR_NEW)) {
            return 0;
        }
        traces = Math.min(traces + 1, FIRST_TRACES);
        askedAtLast = asked;
        lastNanos = now;
        return Math.max(1, weight);
    }

    /** Pays for one stack. */
    public static void spend() {
        long now = System.nanoTime();
        spentUntil = (now - spentUntil > BURST ? now - BURST : spentUntil) + NANOS_PER_STACK;
    }

    static void reset() {
        for (int i = 0; i < PACES.length; i++) {
            PACES[i] = null;
        }
    }
}
