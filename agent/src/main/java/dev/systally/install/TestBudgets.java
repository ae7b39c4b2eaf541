package dev.systally.install;

import dev.systally.collector.budget.Budget;
import dev.systally.collector.budget.Verdict;
import dev.systally.collector.model.Snapshot;
import dev.systally.collector.report.BadInputException;
import dev.systally.collector.report.Report;
import dev.systally.libc.SyscallTable;
import dev.systally.runtime.exchange.PrivateRoute;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.request.Probation;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What systally-junit calls, through the launcher: it gives a budget, stops the watch, and asks what is wrong. */
public final class TestBudgets implements Function<String, Map.Entry<Runnable, Supplier<String>>> {
    /** A server may still be ending a request whose answer the test has read. A stream may never end. */
    private static final long LONGEST_WAIT_NANOS = TimeUnit.SECONDS.toNanos(2);

    private static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private final Set<String> syscalls = new SyscallTable().namesByLabel().keySet();

    private TestBudgets() {
        // So that no hook has to load it.
        SocketPorts.of(-1, false);
    }

    /** Null while the agent is not running. */
    public static @Nullable TestBudgets ifRunning() {
        return Orders.running() == null ? null : new TestBudgets();
    }

    @Override
    public Map.Entry<Runnable, Supplier<String>> apply(String lines) {
        ThreadState thread = ThreadState.current();
        thread.agent++;
        try {
            Block block = new Block(thread, Budget.ofTest(List.of(lines), syscalls));
            return Map.entry(block::stop, block::verdict);
        } catch (BadInputException e) {
            throw new IllegalArgumentException("The syscall budget cannot be read: " + e.getMessage(), e);
        } finally {
            thread.agent--;
        }
    }

    /** In the JVM's own metrics and report, a test is no request: its calls are background work. */
    private static final class Block extends Request {
        private final ThreadState thread;
        private final Budget budget;
        private final @Nullable Request outer;
        private final TestWatch own;
        private List<Request> requests = List.of();

        Block(ThreadState thread, Budget budget) {
            this.thread = thread;
            this.budget = budget;
            outer = thread.request();
            own = TestWatch.open(watch);
            watch = null;
            settle(new PrivateRoute(Route.BACKGROUND, true));
            watch = own;
            own.began(this);
            thread.workFor(this);
        }

        void stop() {
            try {
                end(false);
            } finally {
                thread.workFor(outer);
                requests = own.close();
            }
        }

        String verdict() {
            thread.agent++;
            try {
                return judge();
            } finally {
                thread.agent--;
            }
        }

        private String judge() {
            long deadline = System.nanoTime() + LONGEST_WAIT_NANOS;
            for (Request request : requests) {
                while (!request.isEnded() && deadline - System.nanoTime() > 0) {
                    LockSupport.parkNanos(LOOK_NANOS);
                }
            }
            Agent agent = Orders.running();
            if (agent == null) {
                return "The agent was detached, so nothing was counted.";
            }
            Probation.sweep();
            Snapshot jvm = agent.snapshot(false);
            Verdict verdict = Verdict.ofTest(
                    Report.of(TestCounts.of(requests, jvm)), TestCounts.findingsIn(requests, jvm), budget);
            return verdict.passed() ? "" : verdict.text();
        }
    }
}
