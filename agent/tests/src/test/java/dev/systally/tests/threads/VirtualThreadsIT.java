package dev.systally.tests.threads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class VirtualThreadsIT {
    private static final int THREADS = Project.longForm() ? 200_000 : 20_000;

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = {"JDK21", "JDK25"})
    void aCrowdIsCountedExactlyAndLeavesNothingBehind(Jdk jdk) throws IOException {
        Path recording = folder.resolve("pinned.jfr");
        String crowd = Crowd.class.getName();
        Finished run = Jvm.main(Crowd.class)
                .on(jdk)
                .flags(
                        "-Xmx2g",
                        "-XX:MarkSweepAlwaysCompactCount=1",
                        "-Xlog:jfr+startup=off",
                        "-XX:StartFlightRecording:settings=none,+jdk.VirtualThreadPinned#enabled=true,"
                                + "+jdk.VirtualThreadPinned#threshold=0ms,+jdk.VirtualThreadPinned#stackTrace=true,"
                                + "filename=" + recording)
                .agent("request.methods=" + crowd + "#gather+" + crowd + "#member+" + crowd + "#listen")
                .args(THREADS)
                .start()
                .awaitExit(Duration.ofMinutes(5))
                .succeeded();

        long threads = THREADS + Crowd.FIRST_ROUND;
        Metrics metrics = run.metrics();
        assertThat(Files.size(run.folder().resolve("journal"))).isEqualTo(3 * threads);
        assertThat(metrics.syscalls("route", "Crowd#gather", "syscall", "write"))
                .isEqualTo(2 * threads);
        assertThat(metrics.syscalls("route", "Crowd#member", "syscall", "write"))
                .isEqualTo(threads);
        assertThat(metrics.requests("route", "Crowd#member")).isEqualTo(threads);
        assertThat(metrics.syscalls("route", "Crowd#listen", "syscall", "connect"))
                .isEqualTo(1);
        assertThat(metrics.syscalls("route", "Crowd#listen", "syscall", "epoll_wait"))
                .as("the JDK's pollers")
                .isZero();
        assertThat(RecordingFile.readAllEvents(recording)).noneMatch(VirtualThreadsIT::isPinnedInTheAgent);
        long grew = Long.parseLong(run.stdout().replaceAll("(?s).*grew (\\S+).*", "$1"));
        // The JDK's queues keep their size, at a few bytes a thread. Any object of ours for each would be more.
        assertThat(grew).as("bytes that stay live").isLessThan(32L * THREADS);
    }

    private static boolean isPinnedInTheAgent(RecordedEvent event) {
        return event.getStackTrace() != null
                && event.getStackTrace().getFrames().stream()
                        .map(frame -> frame.getMethod().getType().getName())
                        .anyMatch(name -> name.contains("systally.") && !name.contains(".tests."));
    }
}
