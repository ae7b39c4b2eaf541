package dev.systally.tests.libc;

import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Talks to a JVM that runs {@link Trials}. */
record TrialRun(Running jvm) {
    private static final int SIGABRT = 128 + 6;

    TrialRun {
        jvm.awaitStdout("^ready$");
    }

    static Jvm command() {
        return Jvm.main(Trials.class)
                .after("ulimit -c 0")
                .flags("-XX:ErrorFile=crash.log")
                .args(Compiled.trials());
    }

    /** Each line may be sent once. */
    String result(String trial) {
        jvm.send(trial);
        return jvm.awaitStdout("^" + Pattern.quote(trial) + ": (.*)").group(1);
    }

    int number(String trial) {
        return Integer.parseInt(result(trial));
    }

    String crashLog() throws IOException {
        jvm.send("crash");
        return Files.readString(jvm.awaitExit().exitedWith(SIGABRT).folder().resolve("crash.log"));
    }

    /** The lines of the process's memory map. */
    List<String> mappings() throws IOException {
        return Files.readAllLines(Path.of("/proc/" + jvm.pid() + "/maps"));
    }
}
