package dev.systally.cli;

import dev.systally.collector.budget.Budget;
import dev.systally.collector.budget.Verdict;
import dev.systally.collector.report.BadInputException;
import dev.systally.libc.SyscallTable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description = "Fail when a route is over its syscall budget, or saw no traffic.",
        sortOptions = false,
        footer = {
            "%nA budget has a line for each route:",
            "  GET /orders/{id}  10           # at most 10 syscalls per request",
            "  POST /checkout    20 write=4   # and at most 4 of them writes",
            "  *                 50           # every other route"
        })
final class CheckCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Mixin
    ReportSource source = new ReportSource();

    @Option(names = "--budget", paramLabel = "FILE", description = "The budget to check against.")
    @Nullable
    String budget;

    @Option(
            names = "--write-budget",
            paramLabel = "FILE",
            arity = "0..1",
            fallbackValue = "",
            description = "Make a budget from the report instead, with 20%% to spare. With no FILE it goes to the"
                    + " --budget file, or else to standard output.")
    @Nullable
    String writeBudget;

    @Override
    public Integer call() throws InterruptedException {
        if (writeBudget != null) {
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
        Verdict verdict = Verdict.of(source.read(spec.commandLine()), limits);
        UserFiles.print(spec.commandLine(), verdict.text());
        return verdict.passed() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private void write(String path) throws InterruptedException {
        if (UserFiles.holdsSomething(path)) {
            read(path, path + " is not a budget, so it is left as it is");
        }
        String text = Budget.textFor(source.read(spec.commandLine()))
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
