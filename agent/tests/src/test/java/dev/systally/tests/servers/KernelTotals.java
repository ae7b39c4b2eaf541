package dev.systally.tests.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Proc;
import java.util.Map;
import java.util.stream.Stream;

/** Compares the reads and writes that the agent counted with the kernel's totals, which leave out recv and send. */
final class KernelTotals {
    private static final int REHEARSALS = 3;

    private final Server server;
    private final Metrics before;
    private final Proc.Io kernelBefore;

    interface Scenario {
        void run() throws Exception;
    }

    private KernelTotals(Server server) {
        this.server = server;
        before = server.jvm().metrics();
        kernelBefore = server.jvm().proc().io();
    }

    /**
     * The JVM's own read of a new class cannot be seen, and a few of those are over 2% where sockets are read with recv.
     * So a round that disagrees is repeated: a call that the agent misses is missed in every round.
     */
    static void assertAgreeDuring(Server server, Scenario traffic) throws Exception {
        for (int round = 0; ; round++) {
            KernelTotals totals = new KernelTotals(server);
            traffic.run();
            if (round == REHEARSALS) {
                Await.asserted(totals::assertAgree);
                return;
            }
            try {
                totals.assertAgree();
                return;
            } catch (AssertionError stillLoading) {
                // The next round decides.
            }
        }
    }

    private void assertAgree() {
        Map<String, Long> counted = server.jvm().metrics().minus(before).countBy("syscall", "systally_syscalls_total");
        Proc.Io kernel = server.jvm().proc().io().minus(kernelBefore);
        assertThat(sum(counted, "read", "readv", "pread", "sendfile")).isCloseTo(kernel.reads(), withinPercentage(2));
        assertThat(sum(counted, "write", "writev", "pwrite", "sendfile"))
                .isCloseTo(kernel.writes(), withinPercentage(2));
    }

    private static long sum(Map<String, Long> counts, String... syscalls) {
        return Stream.of(syscalls)
                .mapToLong(syscall -> counts.getOrDefault(syscall, 0L))
                .sum();
    }
}
