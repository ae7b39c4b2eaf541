package dev.systally.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line. To add a command, add its class to {@code subcommands}. */
@Command(
        name = "systally",
        header = "Counts and batches the syscalls of running Java applications.",
        customSynopsis = {
            "java -jar systally.jar COMMAND [ARGUMENTS]",
            "       java -javaagent:systally.jar[=OPTIONS] -jar your-app.jar"
        },
        footer = "%nExit status: 0 for success, 1 for a failed check or operation, 2 for bad usage.",
        subcommands = {
            RunCommand.class,
            AttachCommand.class,
            DetachCommand.class,
            ReportCommand.class,
            CheckCommand.class,
            SeccompCommand.class,
            RecoverCommand.class,
        })
public final class Main {
    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @CommandLine.Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Main() {}

    public static void main(String[] arguments) {
        CommandLine line = commandLine();
        try {
            System.exit(line.execute(arguments));
        } catch (OutOfMemoryError e) {
            // A report is read whole, and nothing else here grows with its input.
            tell(
                    line,
                    "the report is too large for a heap of "
                            + (Runtime.getRuntime().maxMemory() >> 20)
                            + " MiB. Give the command more, as in: java -Xmx2g -jar systally.jar");
            System.exit(ExitCode.USAGE);
        }
    }

    static CommandLine commandLine() {
        CommandLine line = new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setParameterExceptionHandler(Main::badUsage)
                .setExecutionExceptionHandler(Main::failed);
        line.getCommandSpec().versionProvider((IVersionProvider) Main::version);
        return line;
    }

    /** Says something on stderr. Text that came from elsewhere cannot drive the terminal. */
    static void tell(CommandLine line, String message) {
        message.lines().forEach(one -> line.getErr().println("[systally] " + printable(one)));
        line.getErr().flush();
    }

    static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", "?");
    }

    private static int badUsage(ParameterException e, String[] arguments) {
        CommandLine line = e.getCommandLine();
        PrintWriter err = line.getErr();
        if (arguments.length == 0) {
            line.usage(err);
            return ExitCode.USAGE;
        }
        tell(line, String.valueOf(e.getMessage()));
        UnmatchedArgumentException.printSuggestions(e, err);
        String command = line.getParent() == null ? "" : line.getCommandName() + " ";
        err.println("See: java -jar systally.jar " + command + "--help");
        return ExitCode.USAGE;
    }

    private static int failed(Exception e, CommandLine line, ParseResult parsed) throws Exception {
        if (!(e instanceof CommandFailure)) {
            throw e;
        }
        tell(line, String.valueOf(e.getMessage()));
        return ((CommandFailure) e).status();
    }

    private static String[] version() throws IOException {
        try (InputStream in = Objects.requireNonNull(Main.class.getResourceAsStream("/dev/systally/version.txt"))) {
            return new String[] {"systally " + new String(in.readAllBytes(), StandardCharsets.UTF_8).strip()};
        }
    }
}
