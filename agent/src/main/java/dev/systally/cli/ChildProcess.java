package dev.systally.cli;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The command of {@code run}. It gets the signals that were meant for it, and this process outlives it. */
final class ChildProcess {
    // A shell's statuses.
    private static final int CANNOT_RUN = 126;
    private static final int NOT_FOUND = 127;

    /** The JVM keeps QUIT and USR2 for itself. */
    private static final List<String> SIGNALS = List.of("INT", "TERM", "HUP", "USR1");

    // The fields of /proc/PID/stat that follow the program's name.
    private static final int GROUP = 2;
    private static final int FOREGROUND_GROUP = 5;

    private ChildProcess() {}

    /** Returns the exit status, which is 128 and the number of the signal if one ended it. */
    static int run(ProcessBuilder builder) throws InterruptedException {
        CompletableFuture<Process> started = new CompletableFuture<>();
        for (String signal : SIGNALS) {
            handle(signal, () -> pass(signal, started.join()));
        }
        try {
            Process child = builder.start();
            started.complete(child);
            return child.waitFor();
        } catch (IOException e) {
            String reason = String.valueOf((e.getCause() == null ? e : e.getCause()).getMessage());
            boolean missing = reason.matches(".*error[=:] ?2\\b.*");
            throw new CommandFailure(
                    missing ? NOT_FOUND : CANNOT_RUN,
                    "cannot run " + builder.command().get(0) + ": " + (missing ? "there is no such command" : reason),
                    e);
        }
    }

    private static void pass(String signal, Process child) {
        // A terminal sends Ctrl-C to its whole foreground group, and many programs take a second one as "quit now".
        if (!child.isAlive() || (signal.equals("INT") && isInForeground(child))) {
            return;
        }
        try {
            new ProcessBuilder("/bin/sh", "-c", "kill -s " + signal + " " + child.pid())
                    .redirectError(Redirect.DISCARD)
                    .start();
        } catch (IOException noShell) {
            child.destroy();
        }
    }

    private static boolean isInForeground(Process child) {
        try {
            String stat = Files.readString(Path.of("/proc", child.pid() + "/stat"), StandardCharsets.ISO_8859_1);
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            return fields[GROUP].equals(fields[FOREGROUND_GROUP]);
        } catch (IOException notLinux) {
            return true;
        }
    }

    /** By reflection, because naming sun.misc.Signal is a compiler warning that nothing suppresses. */
    private static void handle(String name, Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            Object proxy = Proxy.newProxyInstance(
                    ChildProcess.class.getClassLoader(), new Class<?>[] {handler}, (self, method, arguments) -> {
                        action.run();
                        return null;
                    });
            signal.getMethod("handle", signal, handler)
                    .invoke(null, signal.getConstructor(String.class).newInstance(name), proxy);
        } catch (ReflectiveOperationException e) {
            // This system has no such signal, or this Java has no jdk.unsupported. The signal then acts as usual.
        }
    }
}
