package dev.systally.cli;

import dev.systally.collector.report.Format;
import dev.systally.collector.report.Report;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "report",
        description = "Print the report: findings, routes and targets.",
        sortOptions = false,
        footer = {
            "%nExamples:",
            "  report 4242 --for 30s",
            "  report http://127.0.0.1:17970/ --output before.json",
            "  report after.json --baseline before.json"
        })
final class ReportCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Mixin
    ReportSource source = new ReportSource();

    @Option(names = "--baseline", paramLabel = "FILE", description = "Show before and after, from an earlier report.")
    @Nullable
    String baseline;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Save the report instead: as JSON or a page if FILE ends in .json or .html, else as text.")
    @Nullable
    String output;

    @Override
    public Integer call() throws InterruptedException {
        Format format = output == null ? Format.TEXT : Format.of(output);
        if (baseline != null && format == Format.JSON) {
            throw new CommandFailure(
                    ExitCode.USAGE, "--baseline gives text or a page, so it cannot be saved as " + output);
        }
        // A bad baseline should be known before the wait, not after it.
        Report before = baseline == null ? null : ReportSource.read(baseline);
        Report report = source.read(spec.commandLine());
        String text = before == null ? format.render(report) : format.compare(before, report);
        if (output == null) {
            UserFiles.print(spec.commandLine(), text);
        } else {
            UserFiles.write(output, text);
        }
        return ExitCode.OK;
    }
}
