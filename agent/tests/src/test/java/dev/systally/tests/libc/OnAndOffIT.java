package dev.systally.tests.libc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When libc is patched, when it is put back, and when the agent refuses to touch it. */
@LongForm
class OnAndOffIT {
    @Test
    void attachPatchesAndDetachRestores() throws Exception {
        try (Running jvm =
                TrialRun.command().flags("-Xlog:class+load:file=classes").start()) {
            TrialRun trials = new TrialRun(jvm);
            attach(jvm, "port=0").succeeded();
            assertThat(Files.readString(jvm.folder().resolve("classes")))
                    .contains("dev.systally.runtime.hook.Ledger")
                    .doesNotContain("icedland", "systally.libc", "runtime.tally", "runtime.bridge", "LibcCounting");
            assertThat(trials.mappings()).noneMatch(line -> line.contains("systally-bridge"));

            for (int calls : new int[] {100, 200}) {
                URI agent = urlOf(attach(jvm, "port=0,count=all").succeeded());
                assertThat(isAsItsFile(trials)).isFalse();
                assertThat(trials.mappings()).noneMatch(line -> line.matches("\\S+ rwx.*(libc|systally).*"));
                assertThat(trials.number("calls " + calls)).isZero();
                assertThat(Counts.of(agent).calls("(background)", "getsid")).isEqualTo(calls);

                Jvm.cli("detach", jvm.pid()).run().succeeded();
                assertThat(isAsItsFile(trials)).isTrue();
                assertThat(trials.number("thread " + calls)).isZero();
            }

            assertThat(trials.number("breakpoint")).isOne();
            Finished refused = attach(jvm, "port=0,count=all").exitedWith(1);
            assertThat(refused.stderr()).contains("count=all is off", "another tool has patched it");
            assertThat(Counts.of(urlOf(refused)).state()).isEqualTo("unavailable");
        }
    }

    @Test
    void anotherToolsPatchOutlivesADetach() throws Exception {
        try (Running jvm = TrialRun.command().agent("count=all").start()) {
            TrialRun trials = new TrialRun(jvm);
            Counts.onceReady(jvm);
            assertThat(trials.number("breakpoint")).isOne();

            assertThat(Jvm.cli("detach", jvm.pid()).run().stderr()).contains("libc keeps its patches");
            assertThat(trials.number("thread 100")).isZero();
        }
    }

    @Test
    void refusesWhereTheKernelWillNotMoveTheCode() throws Exception {
        Jvm command = Sandbox.confine(TrialRun.command().agent("count=all"), Sandbox.dockersDefault(), "mremap");
        assertRefuses(command, "the kernel refused mremap with error " + Sandbox.EPERM);
    }

    @Test
    void refusesWhereNoLibraryCanBeLoaded(@TempDir Path folder) throws Exception {
        Jvm command = TrialRun.command().mount(folder, "noexec").property("java.io.tmpdir", folder);
        assertRefuses(command.agent("count=all"), "not mounted noexec");
    }

    @Test
    void refusesAnotherArchitecture() throws Exception {
        assertRefuses(TrialRun.command().property("os.arch", "aarch64").agent("count=all"), "this is Linux on aarch64");
    }

    private static void assertRefuses(Jvm command, String reason) throws IOException {
        try (Running jvm = command.start()) {
            TrialRun trials = new TrialRun(jvm);
            assertThat(jvm.awaitStderr("count=all is off: .*").group()).contains(reason);
            assertThat(trials.number("calls 10")).isZero();

            Counts counts = Counts.of(jvm.agentUrl());
            assertThat(counts.json().get("left_out").asText()).contains(reason, "Not counted: futex");
            assertThat(counts.calls("(background)", "write")).isPositive();
            assertThat(isAsItsFile(trials)).isTrue();
        }
    }

    private static Finished attach(Running jvm, String options) {
        return Jvm.cli("attach", jvm.pid(), options).run();
    }

    private static URI urlOf(Finished attach) {
        return URI.create(attach.stdout().replaceAll("(?s).*(http://\\S+).*", "$1"));
    }

    /** Whether libc's code, as the kernel shows it, is what its file holds. */
    private static boolean isAsItsFile(TrialRun trials) throws IOException {
        String[] mapping = trials.mappings().stream()
                .filter(line -> line.contains(" r-xp ") && line.endsWith("/libc.so.6"))
                .findFirst()
                .orElseThrow()
                .split(" +|(?<=^\\p{XDigit}{12})-", -1);
        long start = Long.parseLong(mapping[0], 16);
        int size = (int) (Long.parseLong(mapping[1], 16) - start);
        return Arrays.equals(
                read("/proc/" + trials.jvm().pid() + "/mem", start, size),
                read(mapping[mapping.length - 1], Long.parseLong(mapping[3], 16), size));
    }

    private static byte[] read(String path, long offset, int size) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path, "r")) {
            byte[] bytes = new byte[size];
            file.seek(offset);
            file.readFully(bytes);
            return bytes;
        }
    }
}
