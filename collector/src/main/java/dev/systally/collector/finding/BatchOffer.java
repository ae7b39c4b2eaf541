package dev.systally.collector.finding;

import dev.systally.collector.model.Direction;
import dev.systally.collector.model.Flow;
import dev.systally.collector.term.Kind;
import java.util.regex.Pattern;

/** Decides whether a finding names a {@code batch} option: only where that would save about what the fix would. */
final class BatchOffer {
    /** A flush of a file is a write, an fstat and perhaps a seek. */
    static final int CALLS_PER_FLUSH = 2;

    /** The default {@code batch.delay}, after which the timer flushes a file. */
    private static final double DELAY_SECONDS = 0.05;

    /** The first four writes of a message go straight out, and a connection that then holds under eight backs off. */
    private static final int LEAST_WRITES_PER_MESSAGE = 12;

    /** A file or log engages only after more small writes than this within the delay. */
    private static final int RUN = 8;

    private static final int DATAGRAMS_PER_FLUSH = 64;

    /** The native library that calls sendmmsg is built for this processor alone. */
    private static final boolean CAN_HOLD_DATAGRAMS = "amd64".equals(System.getProperty("os.arch"));

    private static final Pattern NATIVE_TRANSPORT = Pattern.compile("\\.channel\\.(unix|epoll|uring)\\.");

    private BatchOffer() {}

    /**
     * Adds the option, or why the mode is on and does not help.
     *
     * @param cured the syscalls that the mode would save if it took the target
     */
    static Finding.Builder add(Finding.Builder finding, Usage usage, String mode, long saved, long cured) {
        Batches batches = usage.workload().batches();
        boolean offered = cured * 4 >= saved * 3 && wouldTake(mode, usage);
        return finding.batching(offered ? batches.optionAdding(mode) : "", batches.whyNotBatched(mode, usage.target()));
    }

    /** The mode that would take most of the calls on a file, and keep its position. */
    static String modeFor(Calls onFile) {
        long writes = onFile.where(flow -> flow.direction() == Direction.WRITE).count();
        return writes > onFile.where(flow -> flow.direction() == Direction.READ).count() ? "files" : "reads";
    }

    private static boolean wouldTake(String mode, Usage usage) {
        Workload workload = usage.workload();
        // Native code could use any descriptor unseen, which only a log's reader can live with.
        boolean log = mode.equals("logs")
                && usage.calls(Kind.LOG).count() >= usage.calls(Kind.CONSOLE).count();
        return workload.on(usage.target()).where(Flow::unbatchable).count() == 0
                && (log || !(workload.hasNativeCode() || usage.isKernelFile()));
    }

    /** What holding these writes would save, given how often even a buffer would have to be emptied. */
    static long byHolding(String mode, Usage usage, Calls writes, long flushes) {
        long count = writes.carrying();
        long buffers = Math.max(flushes, writes.bytes() / Calls.BUFFER_BYTES);
        if (mode.equals("sockets")) {
            return areHeldInRuns(writes, flushes) ? count - buffers : 0;
        }
        if (mode.equals("datagrams")) {
            // While the kernel refuses some, as when nobody listens, each goes by itself.
            boolean accepted = writes.sum(Flow::failed) * DATAGRAMS_PER_FLUSH < count;
            boolean held = CAN_HOLD_DATAGRAMS && accepted && areHeldInRuns(writes, flushes);
            return held ? count - Math.max(flushes, count / DATAGRAMS_PER_FLUSH) : 0;
        }
        Workload workload = usage.workload();
        long ticks = (long) (workload.seconds() / DELAY_SECONDS);
        long forced = usage.requests() > 0 ? Math.min(usage.requests(), ticks) : ticks;
        if (count <= RUN * forced) {
            return 0;
        }
        if (mode.equals("files")) {
            // Any write to a socket might acknowledge the bytes, so it flushes them.
            Calls sockets =
                    usage.requests() > 0 ? usage.ofRoute(flow -> flow.kind() == Kind.SOCKET) : workload.onSockets();
            forced = Math.max(forced, sockets.writes().carrying());
        }
        return count - CALLS_PER_FLUSH * Math.max(buffers, forced);
    }

    private static boolean areHeldInRuns(Calls writes, long messages) {
        // Netty's native transports write past the cures.
        return writes.from(site -> Calls.passesThrough(
                                site, frame -> NATIVE_TRANSPORT.matcher(frame).find()))
                        == 0
                && writes.carrying() >= LEAST_WRITES_PER_MESSAGE * Math.max(messages, writes.leastRuns())
                && writes.comeInRuns();
    }
}
