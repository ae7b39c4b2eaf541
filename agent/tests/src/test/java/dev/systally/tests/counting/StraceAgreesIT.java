package dev.systally.tests.counting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.EachJdk;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Strace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

class StraceAgreesIT {
    private static final int ROUNDS = 20;

    @EachJdk
    void onEveryCountAndByte(Jdk jdk) {
        Finished idle = run(jdk, 0);
        Finished busy = run(jdk, ROUNDS);
        Metrics ours = busy.metrics().minus(idle.metrics());
        assertThat(busy.agentLines()).hasSize(1);

        Map<String, Long> traced = minus(seen(busy).counts(), seen(idle).counts());
        Map<String, Long> counted = bySyscall(ours, "systally_syscalls_total");
        // Files.copy returns no size, so the agent makes one fstat after it.
        counted.merge("stat", (long) ROUNDS, Long::sum);
        // StartsIT checks these.
        counted.remove("clone");
        assertThat(traced)
                .containsKeys("read", "readv", "pread", "recv", "write", "writev", "pwrite", "send", "sendfile")
                .containsKeys("open", "close", "stat", "access", "readlink", "seek", "fsync", "mmap", "getdents")
                .containsKeys("rename", "accept", "connect", "setsockopt", "poll", "pipe", "epoll_wait", "epoll_ctl");
        assertThat(apart(traced, counted)).as("counts more than 1%% apart").isEmpty();

        assertThat(bySyscall(ours, "systally_io_bytes_total"))
                .isEqualTo(minus(seen(busy).bytesBySyscall(), seen(idle).bytesBySyscall()));

        long wouldBlock = ours.count("systally_syscall_errors_total", "syscall", "read", "error", "would_block");
        assertThat(wouldBlock).isPositive().isEqualTo(errors(busy, "read", "EAGAIN") - errors(idle, "read", "EAGAIN"));
        long failed = ours.count("systally_syscall_errors_total", "syscall", "open", "error", "failed");
        assertThat(failed).isPositive().isEqualTo(errors(busy, "open", "E") - errors(idle, "open", "E"));
    }

    /** The verifier is on for the JDK's classes too, so that it checks every one that was rewritten. */
    private static Finished run(Jdk jdk, int rounds) {
        return Jvm.main(EveryApi.class)
                .on(jdk)
                .flags("-XX:+UnlockDiagnosticVMOptions", "-XX:+BytecodeVerificationLocal", "-Xmn256m")
                .agent("port=off")
                .args(rounds)
                .strace("%file", "%desc", "%network", "msync")
                .run()
                .succeeded();
    }

    /** Leaves out what the JVM does by itself: loading code, mapping memory and watching its container. */
    private static Strace seen(Finished run) {
        return run.strace()
                .between("/work/start", "/work/end")
                .where(call -> !call.path().matches(".*(/lib/modules|\\.so|systally\\.jar)"))
                .where(call -> !call.path().startsWith("/proc/") && !call.path().startsWith("/sys/"))
                .where(call -> !call.name().equals("mmap") || call.arguments().contains("/work/data"));
    }

    private static long errors(Finished run, String syscall, String error) {
        return seen(run).where(call -> call.error().startsWith(error)).count(syscall);
    }

    private static Map<String, Long> bySyscall(Metrics metrics, String name) {
        return minus(metrics.countBy("syscall", name), metrics.countBy("syscall", name, "route", "(agent)"));
    }

    private static Map<String, Long> minus(Map<String, Long> all, Map<String, Long> part) {
        Map<String, Long> rest = new TreeMap<>(all);
        part.forEach((name, count) -> rest.merge(name, -count, Long::sum));
        rest.values().removeIf(count -> count == 0);
        return rest;
    }

    private static List<String> apart(Map<String, Long> traced, Map<String, Long> counted) {
        TreeSet<String> names = new TreeSet<>(traced.keySet());
        names.addAll(counted.keySet());
        List<String> apart = new ArrayList<>();
        for (String name : names) {
            long expected = traced.getOrDefault(name, 0L);
            long actual = counted.getOrDefault(name, 0L);
            System.out.printf("%-14s strace %6d  systally %6d%n", name, expected, actual);
            if (Math.abs(actual - expected) * 100 > expected) {
                apart.add(name + ": strace " + expected + ", Systally " + actual);
            }
        }
        return apart;
    }
}
