package dev.systally.tests.loggers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import dev.systally.tests.fixture.Strace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds for every logging framework. */
abstract class LoggerContract {
    static final String EVENTS = "systally_log_events_total";
    static final String WRITES = "systally_log_writes_total";
    static final String BYTES = "systally_log_bytes_total";

    /** Enough for one rollover. */
    static final int FEW = 800;

    private static final int PRINTED = 5;

    @TempDir
    Path logs;

    abstract String framework();

    abstract Jvm program();

    /** The appender's name for each logger. A logger's files are named after it. */
    abstract Map<String, String> appenders();

    @Test
    void eventsAndWritesAreThoseThatStraceSees() throws IOException {
        checkAgainstStrace(program(), 10_000);
        try (Stream<Path> files = Files.list(logs)) {
            assertThat(files.filter(file -> file.getFileName().toString().startsWith("rolling.")))
                    .as("rolled over")
                    .hasSizeGreaterThan(5);
        }
    }

    @Test
    void aRequestHasTheWritesOfItsOwnEventsButNotWhatFormattingDoes() throws IOException {
        int queued = appenders().containsKey("queued") ? 10 : 0;
        Metrics metrics = play(
                        program().agent("request.methods=" + Script.class.getName() + "#handle"),
                        "describe flushing 10",
                        "info queued " + queued)
                .metrics();
        String[] writes = {"route", "Script#handle", "syscall", "write"};
        assertThat(metrics.countBy("kind", "systally_syscalls_total", writes))
                .containsEntry("log", 10L)
                .containsEntry("file", Files.size(logs.resolve("data")));
        assertThat(metrics.syscalls("route", "(background)", "kind", "log", "syscall", "write"))
                .as("an asynchronous appender's")
                .isEqualTo(queued);
    }

    @Test
    void anErrorIsInTheFileAtOnceWhenLogsAreBatched() throws IOException {
        Path file = logs.resolve("flushing.log");
        try (Running running = program()
                .property("logs", logs)
                .agent("batch=logs,batch.delay=60s")
                .start()) {
            // Opening the port loads a library, which flushes.
            running.agentUrl();
            running.send("info flushing 300");
            running.awaitStderr("done info");
            assertThat(Files.readAllLines(file)).hasSizeLessThan(300);

            running.send("error flushing 1");
            running.awaitStderr("done error");
            assertThat(Files.readAllLines(file)).hasSize(301);
        }
    }

    final Finished play(Jvm program, String... commands) {
        try (Running running = program.property("logs", logs).start()) {
            List.of(commands).forEach(running::send);
            return running.finish().succeeded();
        }
    }

    /** The logger starts inside a request, where its own files could as well be a client's. */
    final void checkLogsOfUsers() {
        Jvm program = program().agent("report=report.json,request.methods=" + Script.class.getName() + "#handle");
        Finished run = play(program, "info flushing 1", "info users 30", "info tenants 200");
        Metrics metrics = run.metrics();

        assertThat(metrics.countBy("appender", EVENTS))
                .isEqualTo(Map.of("flushing", 1L, "FileAppender", 30L, "tenants", 200L))
                .isEqualTo(metrics.countBy("appender", WRITES));
        assertThat(metrics.countBy("target", "systally_call_size_bytes_count", "kind", "log")
                        .keySet())
                .map(target -> target.substring(target.lastIndexOf('/')))
                .containsExactlyInAnyOrder("/flushing.log", "/*.log");
        assertThat(metrics.text()).doesNotContain("zq");
        assertThat(run.folder().resolve("report.json")).content().doesNotContain("zq");
    }

    final void checkLoaderIsFreed(Class<?> program, String... flags) {
        Jvm container = Jvm.main(Redeploy.class)
                .flags("-XX:SoftRefLRUPolicyMSPerMB=0")
                .flags(flags)
                .agent("batch=logs")
                .args(program.getName());
        Finished run = play(container, "info flushing 50", "error flushing 1");
        assertThat(run.metrics().count(EVENTS, "appender", "flushing")).isEqualTo(51);
        assertThat(run.stdout()).endsWith("freed\n");
    }

    final void checkAgainstStrace(Jvm program, int events) {
        Finished run;
        try (Running running =
                program.property("logs", logs).agent().strace("write").start()) {
            for (String logger : appenders().keySet()) {
                running.send("debug " + logger + " 3");
                running.send("info " + logger + " " + (eventsOf(logger, events) - 1));
                running.send("error " + logger + " 1");
            }
            running.send("print - " + PRINTED);
            run = running.finish().succeeded();
        }
        Metrics metrics = run.metrics();
        Strace strace = run.strace();
        assertThat(run.agentLines()).hasSize(1);
        appenders().forEach((logger, appender) -> {
            String[] labels = {"framework", framework(), "appender", appender};
            Strace witness = logger.equals("console") ? withoutPrinted(strace.onDescriptor(1)) : of(logger, strace);
            assertThat(metrics.count(EVENTS, labels)).as("events of " + logger).isEqualTo(eventsOf(logger, events));
            assertThat(metrics.count(WRITES, labels))
                    .as("writes of " + logger)
                    .isPositive()
                    .isEqualTo(witness.count("write"));
            assertThat(metrics.count(BYTES, labels)).as("bytes of " + logger).isEqualTo(witness.bytes("write"));
        });
        assertThat(of("flushing", strace).count("write")).isEqualTo(events);
        assertThat(of("buffered", strace).count("write")).isLessThan(events / 5);
        assertThat(metrics.syscalls("kind", "log", "syscall", "write", "route", "(background)"))
                .isEqualTo(metrics.count(WRITES));
        assertThat(metrics.count("systally_call_size_bytes_count", "kind", "console", "target", "stdout"))
                .as("bare System.out")
                .isEqualTo(PRINTED);
    }

    /** Every write costs two stops under strace, so the other kinds of appender get fewer. */
    private static int eventsOf(String logger, int events) {
        return List.of("flushing", "buffered", "rolling").contains(logger) ? events : FEW;
    }

    private Strace of(String logger, Strace strace) {
        return strace.where(call -> call.path().startsWith(logs + "/" + logger + "."));
    }

    private static Strace withoutPrinted(Strace stdout) {
        return new Strace(stdout.calls().subList(0, stdout.calls().size() - PRINTED));
    }

    /** The program with the jars of another release ahead of the current ones, which are left out. */
    final Jvm withRelease(String folder, String... replaced) throws IOException {
        List<Path> classpath = new ArrayList<>();
        try (Stream<Path> jars = Files.list(Project.target().resolve(folder))) {
            jars.forEach(classpath::add);
        }
        Project.classpath(Script.class.getName()).stream()
                .filter(entry ->
                        Stream.of(replaced).noneMatch(entry.getFileName().toString()::startsWith))
                .forEach(classpath::add);
        return program().classpath(classpath);
    }
}
