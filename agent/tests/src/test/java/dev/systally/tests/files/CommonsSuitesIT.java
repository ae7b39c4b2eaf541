package dev.systally.tests.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Running;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each test of commons-io and commons-compress ends the same way with batching as without the agent. */
@LongForm
class CommonsSuitesIT {
    /** With no timer only the barriers keep a test right. Naming the targets keeps them batched beside native code. */
    private static final String BATCHING = "port=off,batch=all,batch.delay=1h,batch.include=*";

    private static final Duration PATIENCE = Duration.ofMinutes(15);

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void everyTestEndsTheSameWay(CommonsSuite suite) throws Exception {
        Set<String> differences = differences(suite, folder.resolve("first"));
        if (!differences.isEmpty()) {
            // A few of their tests depend on chance or on the clock. A fault of batching shows both times.
            System.out.println("Running " + suite + " again for " + differences);
            differences.retainAll(differences(suite, folder.resolve("second")));
        }
        assertThat(differences).isEmpty();
    }

    private static Set<String> differences(CommonsSuite suite, Path in) throws Exception {
        Path plain = in.resolve("without");
        Path batched = in.resolve("batched");
        Finished run;
        try (Running without = suite.unpack(plain).start();
                Running with = suite.unpack(batched).agent(BATCHING).start()) {
            run = with.awaitExit(PATIENCE);
            for (Finished each : List.of(run, without.awaitExit(PATIENCE))) {
                assertThat(each.stdout().contains("Test run finished"))
                        .as("%s", each)
                        .isTrue();
            }
        }
        Map<String, String> expected = CommonsSuite.results(plain);
        Map<String, String> actual = CommonsSuite.results(batched);
        assertThat(expected.values().stream().filter(CommonsSuite.PASSED::equals))
                .hasSizeGreaterThan(expected.size() * 9 / 10)
                .hasSizeGreaterThan(1000);
        assertThat(actual.keySet()).isEqualTo(expected.keySet());
        checkEngaged(suite, run);

        Set<String> differences = new TreeSet<>();
        expected.forEach((test, result) -> {
            if (!result.equals(actual.get(test))) {
                differences.add(test + ": " + result + " became " + actual.get(test));
            }
        });
        System.out.println(suite + ": " + expected.size() + " tests");
        return differences;
    }

    private static void checkEngaged(CommonsSuite suite, Finished run) {
        Metrics metrics = run.metrics();
        Map<String, Long> held = metrics.countBy("mode", "systally_batch_writes_total");
        long served = metrics.count("systally_batch_reads_total");
        System.out.println(suite + ": writes held " + held + ", reads served " + served);
        assertThat(held.get("files")).isGreaterThan(1000);
        assertThat(held.get("logs")).isPositive();
        assertThat(served).isGreaterThan(1000);
        assertThat(metrics.count("systally_hook_faults_total")).isZero();
    }
}
