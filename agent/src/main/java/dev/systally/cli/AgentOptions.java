package dev.systally.cli;

import dev.systally.config.Options;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.ExitCode;

/** Options that a command takes for the agent in another JVM. */
final class AgentOptions {
    private AgentOptions() {}

    /** Joins them, with paths that start at this folder. A mistake fails the command, and {@code outcome} is said. */
    static String checked(List<String> words, String outcome) {
        String joined = String.join(",", words);
        List<String> mistakes = Options.mistakesIn(joined);
        if (!mistakes.isEmpty()) {
            throw new CommandFailure(ExitCode.USAGE, String.join("\n", mistakes) + "\n" + outcome);
        }
        String anchored = Options.withPathsFrom(Path.of("").toAbsolutePath(), joined);
        if (!Options.mistakesIn(anchored).isEmpty()) {
            throw new CommandFailure(
                    ExitCode.USAGE,
                    "this folder's name cannot be part of an option. Give absolute paths without commas.");
        }
        return anchored;
    }
}
