package dev.systally.runtime.tally;

/**
 * What a thread has made beyond the hooks' sight in its present request, or lately if it has none. It says where a sample
 * of the stack is worth taking. Races here only move a sample.
 */
public final class Activity {
    /** Fewer in a request raise no finding. */
    private static final int MANY_IN_A_REQUEST = 8;

    /** Between two sweeps. */
    private static final int MANY_OUTSIDE = 100;

    /** Set when any thread has made many of either sort. The sampler clears it. */
    public static volatile boolean anyIsBusy;

    private long futexes;
    private long ioCalls;
    private int ioSlot;
    private int many = MANY_OUTSIDE;

    Activity() {}

    void note(int slot, long calls, boolean io, boolean inRequest) {
        if (io) {
            ioCalls += calls;
            ioSlot = slot;
        } else if (slot == KernelCalls.FUTEX_SLOT) {
            futexes += calls;
        }
        many = inRequest ? MANY_IN_A_REQUEST : MANY_OUTSIDE;
        if (!anyIsBusy && Math.max(futexes, ioCalls) >= many) {
            anyIsBusy = true;
        }
    }

    public void restart() {
        futexes = 0;
        ioCalls = 0;
    }

    /** A look catches a request on its way, so these two are content with a part of many. */
    public boolean waitsOften() {
        return futexes >= many / 4;
    }

    public boolean doesNativeIo() {
        return ioCalls >= many / 4;
    }

    /** The slot of its latest I/O. */
    public int ioSlot() {
        return ioSlot;
    }
}
