package dev.systally.libc;

import dev.systally.runtime.count.SampledSite;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.tally.Activity;
import dev.systally.runtime.tally.KernelCalls;
import dev.systally.runtime.tally.Tally;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Finds the Java lines behind futex calls and native I/O. No hook runs at those, so it looks from outside, and takes the
 * stack of a thread that it catches in the act. Up to JDK 20 that pauses the whole JVM for a moment. So it looks only
 * while some thread makes many such calls, in short rounds, and ever more rarely.
 */
public final class StackSampler {
    private static final int LOOKS_IN_A_ROUND = 100;
    private static final int STACKS_IN_A_ROUND = 12;

    /** So that a route whose threads are always caught waiting leaves some for the others. */
    private static final int STACKS_FOR_A_ROUTE = 2;

    private static final long FIRST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    /** Findings look at the last 30 seconds, and should have a few samples from those. */
    private static final long LONGEST_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final Map<Integer, Integer> stacksByRoute = new HashMap<>();
    private long pauseNanos = FIRST_PAUSE_NANOS;
    private long nextRound = System.nanoTime();
    private int looksLeft;
    private int stacksLeft;

    /** Where the next look begins, so that the first threads do not get every sample. */
    private int turn;

    /** Whether a round is on, in which it wants to look again soon. */
    public boolean isInRound() {
        return looksLeft > 0 && stacksLeft > 0;
    }

    /** Follows a sweep. It takes one stack at most. */
    public void look(List<Tally> tallies) {
        if (isInRound()) {
            looksLeft--;
            for (int i = 0; i < tallies.size(); i++) {
                turn = (turn + 1) % tallies.size();
                if (sample(tallies.get(turn))) {
                    stacksLeft--;
                    break;
                }
            }
            return;
        }
        if (Activity.anyIsBusy && System.nanoTime() - nextRound >= 0) {
            looksLeft = LOOKS_IN_A_ROUND;
            stacksLeft = STACKS_IN_A_ROUND;
            stacksByRoute.clear();
            nextRound = System.nanoTime() + pauseNanos;
            pauseNanos = Math.min(2 * pauseNanos, LONGEST_PAUSE_NANOS);
        }
        Activity.anyIsBusy = false;
        for (Tally tally : tallies) {
            if (tally.request() == null) {
                tally.activity.restart();
            }
        }
    }

    /** Returns whether it took a stack. */
    private boolean sample(Tally tally) {
        Thread thread = tally.thread;
        Request request = tally.request();
        boolean waitsOften = tally.activity.waitsOften();
        boolean doesIo = tally.activity.doesNativeIo();
        if (thread == null || tally.idleRoute != Route.BACKGROUND || !(waitsOften || doesIo)) {
            return false;
        }
        boolean waits = isWaiting(thread);
        if ((waits ? !waitsOften : !doesIo)
                || stacksByRoute.merge(Objects.hash(routeHash(request), waits), 1, Integer::sum) > STACKS_FOR_A_ROUTE) {
            return false;
        }
        int slot = waits ? KernelCalls.FUTEX_SLOT : tally.activity.ioSlot();
        StackTraceElement[] frames = thread.getStackTrace();
        boolean caught = waits ? isWaiting(thread) : isInNativeCode(frames);
        SampledSite site = caught && tally.request() == request ? SampledSite.of(frames, null) : null;
        if (site != null) {
            tally.saw(request, slot, site);
        }
        return true;
    }

    private static int routeHash(@Nullable Request request) {
        if (request == null) {
            return 0;
        }
        Route route = request.route();
        return route == null ? request.shape() : route.hash;
    }

    private static boolean isWaiting(Thread thread) {
        return thread.getState() != Thread.State.RUNNABLE;
    }

    private static boolean isInNativeCode(StackTraceElement[] frames) {
        return frames.length > 0 && frames[0].isNativeMethod() && !"java.base".equals(frames[0].getModuleName());
    }
}
