package dev.systally.runtime.request;

import dev.systally.runtime.count.SampledSite;
import dev.systally.runtime.exchange.ExchangeCell;
import dev.systally.runtime.exchange.Origin;
import dev.systally.runtime.exchange.TracePace;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Target;
import org.jspecify.annotations.Nullable;

/** Work that a client does on somebody's behalf: for which request and, if that is being traced, for which line. */
public final class Errand {
    /** Whether any client does I/O away from its caller's stack. Until one does, no line needs carrying. */
    public static volatile boolean areRun;

    /** Threads outside requests are spread over several, so that a busy one does not hide the others. */
    private static final int BACKGROUND_PACES = 32;

    public final @Nullable Request request;
    public final @Nullable Origin origin;

    /** The method in which a thread took it up. The frames outside that may be doing something else altogether. */
    private final String entry;

    public Errand(@Nullable Request request, @Nullable Origin origin, String entry) {
        this.request = request;
        this.origin = origin;
        this.entry = entry;
    }

    /** For an exchange that this thread is asking for. */
    public static Errand of(ThreadState thread) {
        Request request = thread.request();
        return new Errand(request, request == null ? sampleBackground(thread) : originOf(thread, request), "");
    }

    /** The application's line that this thread is at, or else the one that its work came from. Null unless traced. */
    public static @Nullable Origin originOf(ThreadState thread, Request request) {
        if (!request.isTraced()) {
            return null;
        }
        Errand running = thread.errand;
        request.exchanges().tookStack();
        thread.agent++;
        try {
            StackTraceElement[] stack = new Throwable().getStackTrace();
            if (running == null || running.request != request) {
                return Origin.of(stack, null);
            }
            return SampledSite.hasApplicationInside(stack, running.entry)
                    ? Origin.of(stack, running.origin)
                    : running.origin;
        } finally {
            thread.agent--;
        }
    }

    private static @Nullable Origin sampleBackground(ThreadState thread) {
        long weight = TracePace.weightOf(Route.BACKGROUND.hash + (thread.tag & (BACKGROUND_PACES - 1)));
        if (weight == 0) {
            return null;
        }
        TracePace.spend();
        thread.agent++;
        try {
            Origin origin = Origin.of(new Throwable().getStackTrace(), null);
            if (origin != null) {
                origin.weight = weight;
            }
            return origin;
        } finally {
            thread.agent--;
        }
    }

    /** Counts one exchange for it. */
    public void count(Target peer) {
        if (request != null) {
            request.exchanged(peer, origin);
            return;
        }
        ExchangeCell cell = ExchangeCell.of(Route.BACKGROUND, peer);
        cell.add(1);
        if (origin != null) {
            cell.saw(origin.site, origin.weight, 0);
        }
    }
}
