package dev.systally.cli;

import dev.systally.collector.budget.Budget;
import dev.systally.collector.budget.BudgetWriter;
import dev.systally.collector.budget.Verdict;
import dev.systally.collector.report.BadInputException;
import dev.systally.collector.report.Report;
import dev.systally.libc.SyscallTable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description = "Fail when a route is over its syscall budget, or saw no traffic.",
        sortOptions = false,
        footer = {
            "%nA budget has a line for each route:",
            "  GET /orders/{id}  exchanges=3       # at most 3 queries or calls per request",
            "  POST /checkout    writes=4 syncs=1",
            "  *                 50                # every other route: 50 I/O calls"
        })
final class CheckCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Mixin
    ReportSource source = new ReportSource();

    @Parameters(index = "1..*", paramLabel = "MORE", description = "More reports, whose requests are added to it.")
    List<String> more = new ArrayList<>();

    @Option(names = "--budget", paramLabel = "FILE", description = "The budget to check against.")
    @Nullable
    String budget;

    @Option(
            names = "--write-budget",
            paramLabel = "FILE",
            arity = "0..1",
            fallbackValue = "",
            description =
                    "Make a budget from the report instead, of what does not depend on scheduling. With no FILE it goes to the"
                            + " --budget file, or else to standard output.")
    @Nullable
    String writeBudget;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also save the result as JUnit XML.")
    @Nullable
    String junit;

    @Option(names = "--markdown", paramLabel = "FILE", description = "Also save a summary for a pull request.")
    @Nullable
    String markdown;

    @Override
    public Integer call() throws InterruptedException {
        if (source.window != null && !more.isEmpty()) {
            throw new CommandFailure(ExitCode.USAGE, "--for watches one JVM, so give one source.");
        }
        if (writeBudget != null) {
            if (junit != null || markdown != null) {
                throw new CommandFailure(ExitCode.USAGE, "--write-budget checks nothing, so it has no result to save.");
            }
            if (!writeBudget.isEmpty() && budget != null && !budget.equals(writeBudget)) {
                throw new CommandFailure(ExitCode.USAGE, "--write-budget checks nothing, so leave out --budget.");
            }
            write(budget == null ? writeBudget : budget);
            return ExitCode.OK;
        }
        if (budget == null) {
            throw new CommandFailure(ExitCode.USAGE, "give --budget FILE, or make one with --write-budget FILE.");
        }
        Budget limits = read(budget, "cannot use the budget " + budget);
        Verdict verdict = Verdict.of(reports(), limits);
        UserFiles.print(spec.commandLine(), verdict.text());
        save(junit, verdict::junitXml);
        save(markdown, verdict::markdown);
        return verdict.passed() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private List<Report> reports() throws InterruptedException {
        List<Report> reports = new ArrayList<>(List.of(source.read(spec.commandLine())));
        more.forEach(other -> reports.add(ReportSource.read(other)));
        return reports;
    }

    private void save(@Nullable String path, Supplier<String> text) {
        if (path == null) {
            return;
        }
        // A forgotten name lets the option take the next argument, which may be the first of several reports.
        if (path.equals(budget) || path.endsWith(".json")) {
            throw new CommandFailure(ExitCode.USAGE, path + " is a budget or a report, so it is left as it is.");
        }
        UserFiles.writeWithFolders(path, text.get());
    }

    private void write(String path) throws InterruptedException {
        if (UserFiles.holdsSomething(path)) {
            read(path, path + " is not a budget, so it is left as it is");
        }
        String text = BudgetWriter.textFor(reports())
                .orElseThrow(() -> new CommandFailure(
                        ExitCode.SOFTWARE, "no route has had a request, so there is nothing to make a budget from."));
        if (path.isEmpty() || path.equals("-")) {
            UserFiles.print(spec.commandLine(), text);
        } else {
            UserFiles.write(path, text);
            Main.tell(spec.commandLine(), "wrote the budget " + path);
        }
    }

    private static Set<String> syscalls() {
        return new SyscallTable().namesByLabel().keySet();
    }

    private static Budget read(String path, String complaint) {
        try (InputStream in = UserFiles.open(path, "budget")) {
            return Budget.read(in, syscalls());
        } catch (BadInputException | IOException e) {
            throw new CommandFailure(ExitCode.USAGE, complaint + ": " + e.getMessage(), e);
        }
    }
}
