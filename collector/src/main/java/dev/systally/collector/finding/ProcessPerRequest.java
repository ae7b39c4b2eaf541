package dev.systally.collector.finding;

import dev.systally.collector.term.Kind;
import java.util.Optional;

/** A child process is started for each request or item. */
final class ProcessPerRequest implements FindingRule {
    private static final int MIN_OUTSIDE_REQUESTS = 50;
    private static final int MIN_PER_SECOND = 2;

    /** Reading a child's output to its end, and closing its three pipes. Any more carry the work's own data. */
    private static final int MOST_PIPE_CALLS = 12;

    private static final String FIX =
            "Do the work in the JVM: `Files` reads and sets permissions, owners and links, and"
                    + " `ProcessHandle` tells of processes. If it takes another program, give one child all the items, or keep"
                    + " one running and feed it through its standard input.";

    @Override
    public Optional<Finding> examine(Usage usage) {
        Calls starts = usage.calls();
        long children = starts.count();
        if (!usage.target().equals(Starts.PROCESS) || !usage.recurs(children, MIN_OUTSIDE_REQUESTS, MIN_PER_SECOND)) {
            return Optional.empty();
        }
        Calls pipes = usage.ofRoute(flow -> flow.kind() == Kind.PIPE);
        // Whatever takes a child's place is likely to make a call of its own.
        long saved = Math.max(children, Math.min(pipes.count(), MOST_PIPE_CALLS * children));
        return Optional.of(usage.finding("process-per-request", starts)
                .evidence(usage.rate(children, "child process", "") + ". Each takes about "
                        + Starts.UNCOUNTED_PER_PROCESS + " more syscalls here, and dozens or more of its own.")
                .saves(saved, starts.elapsedNanos(children) + pipes.elapsedNanos(Math.min(pipes.count(), saved)))
                .fix(FIX)
                .build());
    }
}
