package dev.systally.cli;

import dev.systally.collector.report.Format;
import dev.systally.collector.report.Report;
import java.io.File;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;

/** Where the reports of a {@code run} go: to stderr, since stdout is the command's, or to the files of {@code -o}. */
final class RunOutput {
    private final @Nullable String output;
    private final CommandLine terminal;

    /** A place that cannot take them should be known before the command runs, not after it. */
    RunOutput(@Nullable String output, CommandLine terminal) {
        this.output = output;
        this.terminal = terminal;
        if (output != null) {
            File place = new File(output).getAbsoluteFile();
            if (place.isDirectory() || output.endsWith("/")) {
                throw new CommandFailure(
                        ExitCode.USAGE, "-o takes a file, such as " + new File(output, "%p.json") + ".");
            }
            File existing = place;
            while (!existing.exists()) {
                existing = existing.getParentFile();
            }
            if (!existing.canWrite() || !(existing.equals(place) || existing.isDirectory())) {
                throw new CommandFailure(ExitCode.USAGE, "cannot write " + output + ". Nothing was run.");
            }
        }
    }

    /** Returns false if reports were to be saved, and were not. */
    boolean deliver(List<RecordedJvm> jvms) {
        if (jvms.isEmpty()) {
            Main.tell(
                    terminal,
                    "the command started no JVM that took the agent. One in a container, under sudo or in a"
                            + " daemon that was already running does not get JAVA_TOOL_OPTIONS.");
        }
        for (RecordedJvm jvm : jvms) {
            if (output == null) {
                print(jvm);
            } else {
                jvm.notes().forEach(note -> Main.tell(terminal, jvm.title() + ": " + note));
            }
        }
        if (output == null) {
            return true;
        }
        List<RecordedJvm> reported =
                jvms.stream().filter(jvm -> jvm.report() != null).collect(Collectors.toList());
        try {
            save(reported, output);
            return !reported.isEmpty();
        } catch (CommandFailure e) {
            reported.forEach(this::print);
            Main.tell(terminal, e.getMessage() + ". The reports are above.");
            return false;
        }
    }

    private void print(RecordedJvm jvm) {
        terminal.getErr().print("\n" + text(jvm));
        terminal.getErr().flush();
    }

    private static String text(RecordedJvm jvm) {
        StringBuilder text = new StringBuilder("==== " + Main.printable(jvm.title()) + "\n");
        jvm.notes().forEach(note -> text.append("[systally] " + Main.printable(note) + "\n"));
        Report report = jvm.report();
        return report == null ? text.toString() : text + Format.TEXT.render(report);
    }

    /** Text can share a file. A page or JSON holds one JVM, so several get their process ids into the name. */
    private void save(List<RecordedJvm> jvms, String pattern) {
        Format format = Format.of(pattern);
        boolean clash = format != Format.TEXT && jvms.size() > 1 && !pattern.contains("%p");
        String name = clash ? pattern.replaceFirst("\\.\\w+$", "-%p$0") : pattern;
        Map<String, List<RecordedJvm>> byFile = jvms.stream()
                .collect(Collectors.groupingBy(
                        jvm -> name.replace("%p", Long.toString(jvm.pid())), LinkedHashMap::new, Collectors.toList()));
        byFile.forEach((file, sharing) -> {
            UserFiles.writeWithFolders(
                    file,
                    format == Format.TEXT
                            ? sharing.stream().map(RunOutput::text).collect(Collectors.joining("\n"))
                            : format.render(
                                    Objects.requireNonNull(sharing.get(0).report())));
            sharing.forEach(jvm -> Main.tell(terminal, jvm.title() + ": saved " + file));
        });
    }
}
