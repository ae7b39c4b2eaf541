package dev.systally.tests.libc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Running;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Locks, SQLite, RocksDB and foreign functions are counted as strace counts them, each on its own route. */
@LongForm
class EverySyscallIT {
    private static final int REQUESTS = 60;

    @ParameterizedTest(name = "on {0} with {1} threads")
    @CsvSource({"JDK11, pooled", "JDK17, pooled", "JDK21, virtual", "JDK25, virtual"})
    void countsEachCallOnceOnItsRouteWithNoPrivileges(Jdk jdk, String threads) throws Exception {
        Jvm command = threads.equals("virtual") ? workshop(jdk).args(threads) : workshop(jdk);
        check(Sandbox.confine(Witness.watch(command), Sandbox.dockersDefault()), jdk);
    }

    @Test
    void findingsNameTheRouteAndTheLine() throws Exception {
        try (Running jvm = workshop(Jdk.CURRENT).start()) {
            URI server = URI.create(jvm.awaitStdout("open at (\\S+)").group(1));
            Counts.onceReady(jvm);
            String here = " at " + Workshop.class.getName();

            awaitFinding(jvm, server, "lock", "lock-contention" + here + "\\.(takeTurns|awaitRival).*");
            awaitFinding(jvm, server, "sqlite", "small-native-io" + here + "\\.insertOneByOne.*");
            // Its puts are so brief that a sample may never catch one.
            awaitFinding(jvm, server, "rocks", "small-native-io.*");
            assertThat(Counts.of(jvm.agentUrl()).findings("/clean")).isEmpty();
        }
    }

    /** A line comes from samples, so the load goes on until one has caught it. */
    private static void awaitFinding(Running jvm, URI server, String path, String finding) {
        Await.until(finding, () -> {
            Clients.get(server, 100, List.of("clean", path, path));
            return Counts.of(jvm.agentUrl()).findings("/" + path).stream().anyMatch(each -> each.matches(finding));
        });
    }

    private static Jvm workshop(Jdk jdk) {
        return Jvm.main(Workshop.class).on(jdk).agent("count=all");
    }

    private static void check(Jvm command, Jdk jdk) throws Exception {
        List<String> paths = new ArrayList<>(List.of("clean", "lock", "lock", "sqlite", "helped", "rocks"));
        if (jdk.feature() >= 21) {
            paths.add("foreign");
        }
        try (Running jvm = command.start()) {
            URI server = URI.create(jvm.awaitStdout("open at (\\S+)").group(1));
            Counts.onceReady(jvm);
            Clients.get(server, 5, paths);
            Counts first = Counts.of(jvm.agentUrl());
            Clients.get(server, REQUESTS, paths);
            Counts last = Counts.of(jvm.agentUrl());

            Witness.assertAgrees(jvm, first, last);
            // A request that has been answered may not have ended.
            Await.until(
                    "the last request",
                    () -> paths.stream()
                            .allMatch(path -> Counts.of(jvm.agentUrl()).requests("/" + path) % (REQUESTS + 5) == 0));
            assertRoutes(Counts.of(jvm.agentUrl()), jdk);
        }
    }

    private static void assertRoutes(Counts counts, Jdk jdk) {
        long steps = (REQUESTS + 5L) * Workshop.STEPS;
        // SQLite writes two pages for each insert, on whichever thread.
        assertThat(counts.calls("/sqlite", "pwrite")).isCloseTo(2 * steps, within(steps / 20));
        assertThat(counts.calls("/helped", "pwrite")).isCloseTo(2 * steps, within(steps / 20));
        assertThat(counts.calls("/sqlite", "fcntl")).isGreaterThan(4 * steps);
        assertThat(counts.calls(flow -> flow.get("route").asText().equals("/rocks")
                        && flow.get("kind").asText().equals("native")))
                .hasEntrySatisfying("write", writes -> assertThat(writes).isCloseTo(steps, within(steps / 20)));
        assertThat(counts.calls("/lock", "futex")).isGreaterThan(2 * steps);
        assertThat(counts.calls("/foreign", "getppid")).isCloseTo(jdk.feature() >= 21 ? steps : 0, within(steps / 20));
        assertThat(counts.calls("(jvm)", "futex")).isPositive();

        assertThat(counts.calls("/clean", "futex")).isLessThan(counts.calls("/lock", "futex") / 4);
        for (String syscall : List.of("pwrite", "fcntl", "getppid")) {
            // A request that ends just as its thread is being swept may leave a few calls to the next.
            assertThat(counts.calls("/clean", syscall)).as(syscall).isLessThan(steps / 20);
        }
    }
}
