package dev.systally.cli;

import dev.systally.control.Order;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "attach",
        description = {
            "Load the agent into a running JVM, or change its options.",
            "With no PID, list the JVMs that you can attach to."
        },
        footer = "%nExample: java -jar systally.jar attach 4242 port=0,batch=logs+files")
final class AttachCommand implements Callable<Integer> {
    private static final int LONGEST_NAME = 88;

    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "PID",
            converter = PidConverter.class,
            description = "The JVM's process id.")
    @Nullable
    Long pid;

    @Parameters(
            index = "1..*",
            paramLabel = "OPTIONS",
            description = "As after -javaagent:systally.jar=. Those left out keep their values.")
    List<String> options = new ArrayList<>();

    @Override
    public Integer call() {
        if (pid == null) {
            list(spec.commandLine().getOut());
            return ExitCode.OK;
        }
        String anchored = AgentOptions.checked(options, "The JVM was left as it is.");
        return new RunningJvm(pid).order(Order.ATTACH, anchored, spec.commandLine());
    }

    private static void list(PrintWriter out) {
        Map<Long, String> jvms = RunningJvm.list();
        out.println(jvms.isEmpty() ? "No other JVM is running as this user." : "    PID  APPLICATION");
        jvms.forEach((id, name) -> {
            String shown = name.length() > LONGEST_NAME ? name.substring(0, LONGEST_NAME - 3) + "..." : name;
            out.printf("%7d  %s%n", id, Main.printable(shown));
        });
    }
}
