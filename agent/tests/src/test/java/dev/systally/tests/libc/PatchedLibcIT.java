package dev.systally.tests.libc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Outside;
import dev.systally.tests.fixture.Running;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A patched libc behaves as its file does, for the application and for other tools. */
@LongForm
class PatchedLibcIT {
    private static final int CALLS = 1000;
    private static final int SWAPS = Integer.getInteger("libc.swaps", 1000);
    private static final int SWAPS_AT_A_TIME = 100;

    /** A stub is about that long, so fewer steps would mean that a trial had not reached one. */
    private static final int IN_A_STUB = 12;

    @Test
    void countsAndUnwindsAndCancels() {
        try (Running jvm = TrialRun.command().agent("count=all").start()) {
            check(new TrialRun(jvm), 50);
        }
    }

    /** In 2.28 most calls are in libpthread, and in 2.41 they go through one routine. */
    @ParameterizedTest(name = "on glibc {0}")
    @CsvSource({"2.28, glibc-2.28/x86_64-conda-linux-gnu/sysroot/lib64", "2.41, libc6/usr/lib/x86_64-linux-gnu"})
    void doesSoOnOtherVersions(String version, String folder) {
        Path libraries = Outside.cache().resolve(folder);
        Path loader = libraries.resolve("ld-linux-x86-64.so.2");
        Outside.require(Files.exists(loader), "glibc " + version + " is not in " + libraries);
        // Debian's own JDK needs a later glibc.
        Jvm command = TrialRun.command().on(Jdk.JDK21).agent("count=all");
        try (Running jvm =
                command.under("env", loader, "--library-path", libraries).start()) {
            assertThat(Counts.onceReady(jvm).detail()).isEqualTo("glibc " + version);
            check(new TrialRun(jvm), 100);
        }
    }

    @Test
    void manySwapsHarmNothing() {
        try (Running jvm = TrialRun.command()
                .on(Jdk.JDK25)
                .flags("-XX:+UseG1GC", "--enable-native-access=ALL-UNNAMED")
                .agent("count=all")
                .start()) {
            check(new TrialRun(jvm), SWAPS);
        }
    }

    private static void check(TrialRun trials, int swaps) {
        Running jvm = trials.jvm();
        Counts before = Counts.onceReady(jvm);
        assertThat(trials.number("calls " + CALLS)).isZero();
        assertThat(trials.number("thread " + CALLS)).isZero();
        // No kernel has it, and no counter.
        assertThat(trials.number("syscall 100000")).isPositive();
        Counts after = Counts.of(jvm.agentUrl());

        Map.of("getppid", 4L * CALLS, "getsid", 2L * CALLS, "unknown", 1L).forEach((name, calls) -> {
            assertThat(after.byKernelName()).containsEntry(name, calls);
            assertThat(after.calls("(background)", name)).isEqualTo(calls);
        });
        assertThat(after.calls("(background)", "pread") - before.calls("(background)", "pread"))
                .isBetween(2L * CALLS, 2L * CALLS + 50);

        assertThat(trials.number("unwind")).isGreaterThan(4 * IN_A_STUB);
        assertThat(trials.number("cancel")).isGreaterThan(IN_A_STUB);
        for (int done = 0; done < swaps; done += SWAPS_AT_A_TIME) {
            assertThat(trials.result("swaps " + Math.min(swaps, SWAPS_AT_A_TIME) + " after " + done))
                    .contains("cancels=", "children=", "signals=");
        }
        assertThat(jvm.finish().succeeded().stderr().lines())
                .singleElement()
                .asString()
                .startsWith("[systally]");
    }

    @Test
    void aProfilerAndACrashLogShowWholeStacks() throws Exception {
        try (Running jvm = TrialRun.command().agent("count=all").start()) {
            TrialRun trials = new TrialRun(jvm);
            Counts.onceReady(jvm);
            trials.result("profile 3000000");
            jvm.awaitStdout("^end of profile");
            List<String> profile = jvm.stdout()
                    .lines()
                    .filter(line -> line.matches(".*;.* \\d+"))
                    .toList();

            long all = samples(profile, "Trials.makeCalls|make_calls|getppid|getsid");
            assertThat(all).isGreaterThan(50);
            assertThat(samples(profile, "Trials.main;.*Trials.makeCalls")).isGreaterThan(all * 97 / 100);
            assertThat(samples(profile, "Trials_makeCalls;make_calls;.*(getppid|getsid|syscall|pread)"))
                    .isGreaterThan(all / 2);

            assertThat(trials.crashLog())
                    .containsPattern(
                            "(?s)Native frames.*libc[.-].* syscall\\+.*Trials_crash.*Trials\\.run.*Trials\\.main");
        }
    }

    private static long samples(List<String> profile, String frames) {
        return profile.stream()
                .filter(Pattern.compile(frames).asPredicate())
                .mapToLong(line -> Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }
}
