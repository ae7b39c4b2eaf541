package dev.systally.cli;

import dev.systally.collector.report.BadInputException;
import dev.systally.collector.seccomp.AllowList;
import dev.systally.libc.SyscallTable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "seccomp",
        description = "Write a seccomp allow-list for Docker or Kubernetes, from reports of count=all.",
        sortOptions = false,
        footer = "%nThe list holds only what those runs did, so take them through every route, job and failure.")
final class SeccompCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "SOURCE",
            description = "The agent's URL, a JVM's process id, or a report saved as JSON (- for standard input).")
    List<String> sources = List.of();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the profile here, and not to standard output.")
    @Nullable
    String output;

    @Option(names = "--refuse", description = "Refuse a syscall that is not in the list. Otherwise the kernel logs it.")
    boolean refuse;

    @Override
    public Integer call() throws IOException {
        AllowList list = new AllowList(new SyscallTable().namesByLabel());
        for (String source : sources) {
            add(list, source);
        }
        if (!list.hasStart()) {
            throw new CommandFailure(
                    ExitCode.USAGE,
                    "no report counted everything: each began after the application's start, which makes syscalls of"
                            + " its own. Add one from a JVM that was started with -javaagent:systally.jar=count=all");
        }
        CommandLine terminal = spec.commandLine();
        if (output == null || output.equals("-")) {
            UserFiles.print(terminal, list.toJson(refuse));
        } else {
            UserFiles.write(output, list.toJson(refuse));
            Main.tell(
                    terminal,
                    "wrote " + output + ", with the " + list.seenCount() + " syscalls that were seen and those that"
                            + " are marked as added. Any other is " + (refuse ? "refused." : "allowed, and logged."));
        }
        list.warnings().forEach(warning -> Main.tell(terminal, warning));
        return ExitCode.OK;
    }

    private void add(AllowList list, String source) throws IOException {
        if (output != null
                && new File(output).isFile()
                && new File(source).isFile()
                && Files.isSameFile(Path.of(source), Path.of(output))) {
            throw new CommandFailure(ExitCode.USAGE, output + " is one of the reports, so it is left as it is.");
        }
        try {
            list.add(ReportSource.read(source).snapshot());
        } catch (BadInputException e) {
            throw new CommandFailure(ExitCode.USAGE, "cannot use the report " + source + ": " + e.getMessage(), e);
        }
    }
}
