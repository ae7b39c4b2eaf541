package dev.systally.tests.release;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Program;
import dev.systally.tests.fixture.Running;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs Maven on copies, with a local repository of its own. That links to all that the build's has, so nothing is
 * fetched twice, but for dev/systally: what is deployed or resolved here must not be found by any other build.
 */
final class Workshop {
    private final Path repository;

    Workshop(Path folder) throws IOException {
        repository = folder.resolve("local-repository");
        Path shared = Path.of(System.getProperty("stacks.repository"));
        link(shared, repository, "dev");
        link(shared.resolve("dev"), repository.resolve("dev"), "systally");
    }

    private static void link(Path from, Path to, String except) throws IOException {
        Files.createDirectories(to);
        for (File entry : Files.isDirectory(from) ? from.toFile().listFiles() : new File[0]) {
            if (!entry.getName().equals(except)) {
                Files.createSymbolicLink(to.resolve(entry.getName()), entry.toPath());
            }
        }
    }

    /** So that nothing which cleans the folder can follow a link. */
    void close() {
        Program.of("rm", "-r", repository).run().succeeded();
    }

    /** Without what a build has left. */
    static Path copy(Path from, Path to) throws IOException {
        Files.createDirectories(to);
        String script = "tar -C \"$1\" --exclude=target --exclude=.git --exclude=node_modules -c . | tar -C \"$2\" -x";
        Program.of("bash", "-o", "pipefail", "-c", script, "bash", from, to)
                .run()
                .succeeded();
        return to;
    }

    /** A command that ends in Maven's arguments, with this build's Maven and settings. Offline, Maven cannot deploy. */
    Program command(Path directory, Object... words) {
        List<Object> line = new ArrayList<>(List.of(words));
        line.add("-Dmaven.repo.local=" + repository);
        Path settings = Path.of(System.getProperty("stacks.settings", ""));
        if (Files.isRegularFile(settings)) {
            line.addAll(List.of("--settings", settings));
        }
        Path maven = Path.of(System.getProperty("stacks.maven")).getParent();
        return Program.of("env", line.toArray())
                .directory(directory)
                .env("PATH", maven + File.pathSeparator + System.getenv("PATH"))
                .env("MAVEN_OPTS", System.getenv().getOrDefault("MAVEN_OPTS", "") + " -XX:TieredStopAtLevel=1");
    }

    static Finished finish(Program command) {
        try (Running running = command.start()) {
            return running.awaitExit(Duration.ofMinutes(20));
        }
    }
}
