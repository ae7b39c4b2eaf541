package dev.systally.collector.report;

import dev.systally.collector.finding.Figures;
import dev.systally.collector.finding.Starts;
import dev.systally.collector.model.LibcCalls;
import dev.systally.collector.model.ProbeStatus;
import dev.systally.collector.model.Snapshot;
import java.util.StringJoiner;

/** What the figures leave out, in sentences to stand beside them. Nothing here is escaped yet. */
final class Coverage {
    private Coverage() {}

    /** What every count of syscalls lacks. */
    static String leftOut(Snapshot snapshot) {
        return snapshot.libcCalls().map(calls -> leftOutOfAll(snapshot, calls)).orElseGet(() -> leftOutOfIo(snapshot));
    }

    private static String leftOutOfAll(Snapshot snapshot, LibcCalls calls) {
        long gap = calls.sinceMillis() - snapshot.startMillis();
        return "Every syscall that goes through libc is counted. Not counted: the dynamic loader's, and those that code"
                + " makes without libc."
                + (gap <= 0
                        ? ""
                        : " Counting in libc took " + Figures.seconds(gap / 1e3)
                                + " to get ready, and only Java's I/O was counted until then.");
    }

    private static String leftOutOfIo(Snapshot snapshot) {
        String why = "";
        for (ProbeStatus probe : snapshot.probes()) {
            why = probe.name().equals(LibcCalls.PROBE) ? "count=all was asked for, but " + probe.detail() + ". " : why;
        }
        return why + "Not counted: futex, which locks and hand-offs between threads make, "
                + (snapshot.nativeCode()
                        ? "memory management, and all that the application's native libraries do."
                        : "and memory management.");
    }

    /** What one route is known to lack beyond that; empty if it comes to less than a tenth of its figure. */
    static String leftOut(RouteRow row) {
        long uncounted = row.threads() * Starts.UNCOUNTED_PER_THREAD + row.processes() * Starts.UNCOUNTED_PER_PROCESS;
        if (uncounted == 0 || uncounted * 10 < row.syscalls() || row.each(uncounted) < 1) {
            return "";
        }
        StringJoiner started = new StringJoiner(" and ");
        if (row.threads() > 0) {
            started.add(Figures.counted(row.each(row.threads()), "thread"));
        }
        if (row.processes() > 0) {
            started.add(Figures.counted(row.each(row.processes()), "child process"));
        }
        return "Not counted: about " + Figures.number(Math.rint(row.each(uncounted)))
                + (row.requests() > 0 ? " per request" : "") + ", to start and end " + started + ".";
    }
}
