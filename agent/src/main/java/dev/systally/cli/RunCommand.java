package dev.systally.cli;

import dev.systally.control.Order;
import dev.systally.control.RunFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        customSynopsis = "systally run [-o FILE] [OPTIONS] -- COMMAND [ARGUMENTS]",
        description = {
            "Run a command with the agent in every JVM that it starts, then print their reports on stderr.",
            "The exit status is the command's."
        },
        sortOptions = false,
        footer = {"%nExamples:", "  run -- mvn package", "  run -o import.html batch=files -- ./import.sh orders.csv"})
final class RunCommand implements Callable<Integer> {
    private static final String VARIABLE = "JAVA_TOOL_OPTIONS";

    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Save the reports instead: as JSON or a page if FILE ends in .json or .html, else as text."
                    + " %%p is a JVM's process id.")
    @Nullable
    String output;

    @Parameters(
            paramLabel = "OPTIONS",
            description = "As after -javaagent:systally.jar=. No port is opened unless one is named.")
    List<String> words = new ArrayList<>();

    @Override
    public Integer call() throws InterruptedException {
        List<String> all = spec.commandLine().getParseResult().originalArgs();
        List<String> command = all.subList(all.indexOf("--") + 1, all.size());
        if (!all.contains("--") || command.isEmpty()) {
            throw new CommandFailure(ExitCode.USAGE, "give the command after --, as in: run -- mvn package");
        }
        String options = AgentOptions.checked(words.subList(0, words.size() - command.size()), "Nothing was run.");
        RunOutput reports = new RunOutput(output, spec.commandLine());
        Path path = makeFolder();
        try {
            RunFolder folder = new RunFolder(path.toString());
            UserFiles.write(folder.options().getPath(), options);
            ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
            // Ours comes first, so that an agent in the old value only adds its options.
            builder.environment().merge(VARIABLE, agentFlag(path), (old, ours) -> ours + " " + old);
            requireIntact(command, Objects.requireNonNull(builder.environment().get(VARIABLE)));
            int status = ChildProcess.run(builder);
            boolean delivered = reports.deliver(RecordedJvm.collect(folder));
            return status == ExitCode.OK && !delivered ? ExitCode.SOFTWARE : status;
        } finally {
            delete(path.toFile());
        }
    }

    /**
     * It names the jar where it is, and not a copy. A JVM does not start if its agent's jar is missing, and a daemon
     * keeps the variable after the folder has gone.
     */
    private static String agentFlag(Path folder) {
        String flag = "-javaagent:" + OwnJar.asAgent() + "=" + new Order(Order.RUN, "", folder.toString()).argument();
        // The JVM splits the variable at spaces, and reads quotes as a shell does.
        return flag.matches("[^\\s'\"]*") ? flag : '"' + flag.replace("\"", "\"'\"'\"") + '"';
    }

    /** Java has decoded them by the locale, and would pass on a question mark for each byte that it could not. */
    private static void requireIntact(List<String> command, String variable) {
        if ((String.join("", command) + variable).contains("\uFFFD")) {
            throw new CommandFailure(
                    ExitCode.USAGE,
                    "the command or " + VARIABLE + " has characters that Java cannot pass on in this locale. Set"
                            + " LC_ALL=C.UTF-8, or put the command in a script. Nothing was run.");
        }
    }

    private static Path makeFolder() {
        try {
            return Files.createTempDirectory("systally-run-").toAbsolutePath();
        } catch (IOException e) {
            throw new CommandFailure(
                    ExitCode.SOFTWARE,
                    "cannot make a folder for the reports in " + System.getProperty("java.io.tmpdir")
                            + ". Name another, as in: java -Djava.io.tmpdir=DIR -jar systally.jar",
                    e);
        }
    }

    private static void delete(File folder) {
        for (File file : Objects.requireNonNullElse(folder.listFiles(), new File[0])) {
            file.delete();
        }
        folder.delete();
    }
}
