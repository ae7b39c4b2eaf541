package dev.systally.cli;

import dev.systally.spool.Recovery;
import dev.systally.spool.RefusedException;
import dev.systally.spool.SpoolFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "recover", description = "Deliver what a killed JVM left in its spool.")
final class RecoverCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Parameters(
            paramLabel = "DIR",
            arity = "0..1",
            description = "The JVM's spool.dir. Without it, this user's default folder.")
    @Nullable
    String name;

    @Option(
            names = "--print",
            description = "Write what was held for a piped stdout or stderr to this command's own, and not to a file.")
    boolean print;

    @Override
    public Integer call() {
        String where = name == null ? "the default folder" : name;
        try {
            SpoolFolder folder = SpoolFolder.named(name);
            where = folder.path().toString();
            if (name != null && !folder.exists()) {
                throw new CommandFailure(ExitCode.SOFTWARE, where + " does not exist. Give the JVM's spool.dir.");
            }
            return report(Recovery.byHand(folder, print), where);
        } catch (InvalidPathException e) {
            throw new CommandFailure(ExitCode.USAGE, where + " is not a path: " + e.getReason() + ".");
        } catch (IOException e) {
            throw new CommandFailure(
                    ExitCode.SOFTWARE,
                    "nothing was recovered from " + where + ": " + RefusedException.explain(e) + ".");
        }
    }

    private int report(Recovery recovery, String where) {
        PrintWriter out =
                print ? spec.commandLine().getErr() : spec.commandLine().getOut();
        recovery.delivered().forEach(out::println);
        if (recovery.delivered().isEmpty() && recovery.problems().isEmpty()) {
            out.println("nothing to recover in " + Main.printable(where) + ".");
        }
        if (recovery.inUse() > 0) {
            out.println("left alone " + recovery.inUse()
                    + (recovery.inUse() == 1 ? " spool that is" : " spools that are") + " in use.");
        }
        out.flush();
        recovery.problems().forEach(problem -> Main.tell(spec.commandLine(), problem));
        return recovery.problems().isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
    }
}
