package dev.systally.benchmark.measure;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Keeps what is measured on one core and this JVM on another, until it is closed. Whether a wake-up crosses cores
 * changes its cost severalfold, and the kernel decides that anew all the time.
 */
public final class Cores implements AutoCloseable {
    private final boolean pinning;
    private final String allowed;
    private final String[] numbers;

    public Cores(boolean pinning) throws IOException {
        this.pinning = pinning;
        allowed = field("/proc/self/status", "Cpus_allowed_list");
        numbers = allowed.split("[-,]");
    }

    public static String model() throws IOException {
        return field("/proc/cpuinfo", "model name");
    }

    /** Moves these processes and their children to the last core, and this JVM to the first. */
    public void separate(Stream<Process> measured) {
        measured.flatMap(process -> Stream.concat(Stream.of(process.toHandle()), process.descendants()))
                .toList()
                .forEach(process -> pin(process, numbers[numbers.length - 1]));
        pin(ProcessHandle.current(), numbers[0]);
    }

    @Override
    public void close() {
        pin(ProcessHandle.current(), allowed);
    }

    private void pin(ProcessHandle process, String cores) {
        // taskset gives up when a thread ends under it.
        for (int triesLeft = 4; pinning; triesLeft--) {
            Finished taskset = Program.of("taskset", "-a", "-p", "-c", cores, process.pid())
                    .run();
            if (taskset.exitCode() == 0 || triesLeft == 0) {
                taskset.succeeded();
                return;
            }
        }
    }

    private static String field(String file, String name) throws IOException {
        return Files.readAllLines(Path.of(file)).stream()
                .filter(line -> line.startsWith(name))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
    }
}
