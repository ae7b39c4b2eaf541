package dev.systally.tests.sockets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.sockets.scenario.Api;
import dev.systally.tests.sockets.scenario.Scenarios;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Many scenarios in one JVM, each reported as a test of its own. */
final class ScenarioRun {
    /** Under this delay the timer never comes, so only a flush point can deliver. */
    static final String NO_TIMER = "batch.socket.delay=1h";

    static final String OPEN_NIO = "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED";

    private final Jvm jvm;
    private final Map<String, Consumer<Counts>> checks = new LinkedHashMap<>();

    /** What the agent counted for one scenario's connections. */
    record Counts(Metrics metrics, String target) {
        long held() {
            return metrics.count("systally_batch_writes_total", "mode", "sockets", "target", target);
        }

        long flushes(String reason) {
            return metrics.count("systally_batch_flushes_total", "target", target, "reason", reason);
        }

        long lostBytes() {
            return metrics.count("systally_batch_lost_bytes_total", "target", target);
        }

        long writeCalls() {
            return metrics.count("systally_call_size_bytes_count", "direction", "write", "target", target);
        }
    }

    ScenarioRun(Jdk jdk, boolean virtual, String options) {
        jvm = Jvm.main(Scenarios.class)
                .on(jdk)
                .agent("port=off,batch=all" + (options.isEmpty() ? "" : "," + options))
                .property("virtual", virtual);
    }

    Jvm jvm() {
        return jvm;
    }

    /** A scenario that held nothing would prove nothing. */
    ScenarioRun batched(String scenario, Api... apis) {
        return add(
                scenario, counts -> assertThat(counts.held()).as("held writes").isPositive(), apis);
    }

    ScenarioRun add(String scenario, Consumer<Counts> check, Api... apis) {
        for (Api api : apis) {
            checks.put(scenario + ":" + api, check);
        }
        return this;
    }

    Stream<DynamicTest> tests() {
        Finished run = jvm.args(checks.keySet().toArray()).run().succeeded();
        Metrics metrics = run.metrics();
        List<DynamicTest> tests = new ArrayList<>();
        for (String line : run.stdout().lines().toList()) {
            String[] words = line.split(" ", 3);
            tests.add(DynamicTest.dynamicTest(words[0], () -> {
                assertThat(words[2]).as("%s in %s", words[0], run.folder()).isEqualTo("ok");
                try {
                    checks.get(words[0]).accept(new Counts(metrics, targetOf(words[1], metrics)));
                } catch (AssertionError e) {
                    throw new AssertionError(words[0] + " in " + run.folder() + ": " + e.getMessage(), e);
                }
            }));
        }
        assertThat(tests).hasSize(checks.size());
        return tests.stream();
    }

    /** Unix domain sockets share one label, since the varying part of their paths is folded. */
    private static String targetOf(String port, Metrics metrics) {
        if (!port.equals("0")) {
            return "tcp:out:127.0.0.1:" + port;
        }
        return metrics.values("target", "systally_call_size_bytes_count").stream()
                .filter(target -> target.startsWith("unix:out:"))
                .findFirst()
                .orElseThrow();
    }
}
