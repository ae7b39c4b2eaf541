package dev.systally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.model.Flow;
import dev.systally.collector.model.LibcCalls;
import dev.systally.collector.model.ProbeState;
import dev.systally.collector.model.ProbeStatus;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.Snapshot;
import dev.systally.collector.report.Format;
import dev.systally.collector.report.Report;
import dev.systally.collector.term.Kind;
import dev.systally.libc.SyscallTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeccompCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @Test
    void listsWhatEachRunMadeApartFromWhatIsAdded() throws IOException {
        Path started = save("started", counted(false, Map.of("accept4", 3L, "futex", 9L)));
        Path attached = save("attached", counted(true, Map.of("fdatasync", 1L)));

        assertThat(run(started, attached)).isZero();

        assertThat(names("seen: ")).containsExactly("accept4", "fdatasync", "futex");
        assertThat(names("added: ")).contains("execve", "exit_group", "rt_sigreturn", "arch_prctl", "restart_syscall");
        assertThat(names(""))
                .doesNotHaveDuplicates()
                .doesNotContain("accept", "fsync", "ptrace", "mount")
                .isSubsetOf(new SyscallTable()
                        .namesByLabel().values().stream().flatMap(Set::stream).collect(Collectors.toList()));
        assertThat(out.toString())
                .contains("\"defaultAction\": \"SCMP_ACT_LOG\"")
                .doesNotContain("ERRNO");
        assertThat(err.toString()).isEmpty();
    }

    @Test
    void refusesOnlyWhenTold() throws IOException {
        Path profile = folder.resolve("profile.json");

        assertThat(run(save("run", counted(false, Map.of())), "--refuse", "-o", profile))
                .isZero();

        assertThat(profile).content().contains("\"defaultAction\": \"SCMP_ACT_ERRNO\"");
    }

    @Test
    void addsEachFormOfWhatOnlyTheHooksSaw() throws IOException {
        Snapshot.Builder run = counted(false, Map.of("accept4", 3L)).flows(List.of(flow("accept", 3), flow("link", 1)));

        assertThat(run(save("run", run))).isZero();

        assertThat(names("added: each form")).containsExactly("link", "linkat");
    }

    @Test
    void saysWhatTheListCannotKnow() throws IOException {
        assertThat(run(save("run", counted(false, Map.of("execve", 1L, "unknown", 1L, "\"]}", 1L)))))
                .isZero();

        assertThat(names("seen: ")).containsExactly("execve");
        assertThat(err.toString()).contains("starts other programs", "has no name for");
    }

    @Test
    void declinesAReportThatDidNotCountEverything() throws IOException {
        Path profile = folder.resolve("profile.json");
        Path whole = save("whole", counted(false, Map.of()));
        Path refused = save(
                "refused",
                Snapshot.builder().probes(List.of(new ProbeStatus("libc", ProbeState.UNAVAILABLE, "it needs glibc"))));

        assertThat(run(whole, save("io", Snapshot.builder()), "-o", profile)).isEqualTo(2);
        assertThat(run(refused, "-o", profile)).isEqualTo(2);
        assertThat(run(save("attached", counted(true, Map.of())), "-o", profile))
                .isEqualTo(2);
        assertThat(run(whole, "-o", whole)).isEqualTo(2);

        assertThat(profile).doesNotExist();
        assertThat(err.toString())
                .containsSubsequence(
                        "with count=all", "it needs glibc", "after the application's start", "left as it is");
    }

    private static Snapshot.Builder counted(boolean late, Map<String, Long> byKernelName) {
        return Snapshot.builder().libcCalls(new LibcCalls(1, late, byKernelName));
    }

    private static Flow flow(String syscall, long calls) {
        return Flow.builder(RouteId.BACKGROUND, "", Kind.FILE, syscall)
                .calls(calls)
                .build();
    }

    private Path save(String name, Snapshot.Builder run) throws IOException {
        return Files.writeString(folder.resolve(name + ".json"), Format.JSON.render(Report.of(run.build())));
    }

    private int run(Object... arguments) {
        return Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Stream.concat(Stream.of("seccomp"), Stream.of(arguments))
                        .map(Object::toString)
                        .toArray(String[]::new));
    }

    /** Those in the groups whose comment begins so. */
    private List<String> names(String comment) {
        return Pattern.compile("\"comment\": \"" + comment + "[^\\[]*\\[([^]]*)]")
                .matcher(out.toString())
                .results()
                .flatMap(
                        group -> Pattern.compile("\\w+").matcher(group.group(1)).results())
                .map(name -> name.group())
                .collect(Collectors.toList());
    }
}
