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

    /** A stack takes about 0.1 ms, so later traces together use half a percent of one core, after a burst of 0.2 s. */
    private static final long NANOS_PER_STACK = SECOND / 50;

    private static final long BURST = 2000 * NANOS_PER_STACK;

    /** These need no allowance, so that busy routes cannot starve a new one. The number of paces bounds them. */
    private static final int FIRST_TRACES = 3;

    private static final int BITS = 10;
    private static final int PLACES = 8;
    private static final @Nullable TracePace[] PACES = new TracePace[1 << BITS];

    private static long spentUntil = System.nanoTime() - BURST;

    private final int key;
    private int traces;
    private long asked;
    private long askedAtLast;
    private long lastNanos = System.nanoTime();

    private TracePace(int key, int traces) {
        this.key = key;
        this.traces = traces;
    }

    /** Returns how many requests of this key the present one stands for, or 0 if it is not to be traced. */
    public static long weightOf(int key) {
        return SampledSite.isOn ? of(key).next() : 0;
    }

    /** Only where all its places are in use does a key share a pace, which would leave a quiet route with no trace. */
    private static TracePace of(int key) {
        int home = (key * 0x9E3779B1) >>> (32 - BITS);
        int stalest = home;
        TracePace shared = null;
        for (int i = 0; i < PLACES; i++) {
            int index = (home + i) & (PACES.length - 1);
            TracePace pace = PACES[index];
            if (pace == null) {
                return add(index, key, 0);
            }
            if (pace.key == key) {
                return pace;
            }
            if (shared == null || pace.lastNanos - shared.lastNanos < 0) {
                shared = pace;
                stalest = index;
            }
        }
        if (shared == null || System.nanoTime() - shared.lastNanos > 2 * LONGEST_STEP) {
            return add(stalest, key, FIRST_TRACES);
        }
        return shared;
    }

    private static TracePace add(int index, int key, int traces) {
        TracePace pace = new TracePace(key, traces);
        PACES[index] = pace;
        return pace;
    }

    private long next() {
        long now = System.nanoTime();
        long weight = ++asked - askedAtLast;
        boolean due = weight > askedAtLast / 2 || now - lastNanos > LONGEST_STEP;
        if (!due || (traces == FIRST_TRACES && now - spentUntil <= 0)) {
            return 0;
        }
        traces = Math.min(traces + 1, FIRST_TRACES);
        askedAtLast = asked;
        lastNanos = now;
        return Math.max(1, weight);
    }

    /** Pays for one stack. The debt is capped, or the first traces of many routes would stop all others for minutes. */
    public static void spend() {
        long now = System.nanoTime();
        long spent = (now - spentUntil > BURST ? now - BURST : spentUntil) + NANOS_PER_STACK;
        spentUntil = spent - now > LONGEST_STEP ? now + LONGEST_STEP : spent;
    }

    static void reset() {
        for (int i = 0; i < PACES.length; i++) {
            PACES[i] = null;
        }
    }
}
