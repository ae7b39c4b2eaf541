package dev.systally.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.ExitCode;

/**
 * What Linux tells of a process before we attach. Attaching starts with SIGQUIT, which ends any other program, and
 * makes a JVM that refuses print its threads to the application's stdout. Older JDKs send it unchecked.
 */
final class TargetProcess {
    private static final Path SELF = Path.of("/proc/self");
    private static final long SIGQUIT_BIT = 1 << 2;

    private final long pid;
    private final Path folder;

    TargetProcess(long pid) {
        this.pid = pid;
        this.folder = Path.of("/proc", Long.toString(pid));
    }

    static boolean canBeExamined() {
        return Files.exists(SELF.resolve("status"));
    }

    /** Fails, with the reason, unless this is a JVM that will take the signal as a request to attach. */
    void requireAttachable() {
        String process = status(folder, "Tgid").get(0);
        if (process.isEmpty() || status(folder, "State").get(0).equals("Z")) {
            throw failure("there is no process " + pid + ". Run attach alone to list JVMs.");
        }
        if (!process.equals(Long.toString(pid))) {
            throw failure(pid + " is a thread of process " + process + ". Give that id.");
        }
        requireSameUser();
        String maps = read(folder.resolve("maps"));
        if (maps.isEmpty()) {
            throw failure("process " + pid + " cannot be examined from here. Run this command as its user and group,"
                    + " and in its container if it has one.");
        }
        if (!maps.contains("/libjvm.so")) {
            throw failure("process " + pid + " (" + read(folder.resolve("comm")).strip()
                    + ") is not a JVM. Run attach alone to list JVMs.");
        }
        if (!isListening()) {
            requireSignalHandled();
            requireWritableTmp();
        }
    }

    private void requireSameUser() {
        String mine = effective(SELF, "Uid");
        if (!mine.equals("0") && !mine.equals(effective(folder, "Uid"))) {
            String user = ProcessHandle.of(pid)
                    .flatMap(handle -> handle.info().user())
                    .orElse("#" + effective(folder, "Uid"));
            throw failure("process " + pid + " belongs to another user, " + user + ". Run this command as that user:"
                    + " sudo -u '" + user + "' java -jar systally.jar ...");
        }
    }

    private void requireSignalHandled() {
        // In the order in which the JVM reads them: the last one wins.
        String flags = variable("JAVA_TOOL_OPTIONS")
                + variable("JDK_JAVA_OPTIONS")
                + read(folder.resolve("cmdline"))
                + variable("_JAVA_OPTIONS");
        if (flags.lastIndexOf("-XX:+DisableAttachMechanism") > flags.lastIndexOf("-XX:-DisableAttachMechanism")) {
            throw attachDisabled();
        }
        if (status(folder, "State").get(0).equalsIgnoreCase("T")) {
            throw failure("JVM " + pid + " is stopped. Let it continue, and try again.");
        }
        String caught = status(folder, "SigCgt").get(0);
        if (caught.isEmpty() || (Long.parseUnsignedLong(caught, 16) & SIGQUIT_BIT) == 0) {
            throw failure("JVM " + pid + " does not take SIGQUIT, which attaching needs. If it is still starting, try"
                    + " again; if it runs with -Xrs, restart it with -javaagent.");
        }
    }

    /** The JVM answers on a socket that it makes in /tmp, whatever java.io.tmpdir says, and fails without a word. */
    private void requireWritableTmp() {
        if (!Files.isWritable(inside(Path.of("/tmp")))) {
            throw failure("JVM " + pid + " cannot write to its /tmp, where attaching needs a socket. Give it a writable"
                    + " one (in Kubernetes, an emptyDir), or restart it with -javaagent:systally.jar.");
        }
    }

    CommandFailure attachDisabled() {
        return failure("JVM " + pid + " has attach disabled by -XX:+DisableAttachMechanism. Restart it without that"
                + " flag, or with -javaagent:systally.jar.");
    }

    /** The file alone may be one that a killed JVM with the same id left behind. */
    private boolean isListening() {
        List<String> ids = status(folder, "NSpid");
        String socket = "/tmp/.java_pid" + ids.get(ids.size() - 1);
        // The kernel lists it by the name that it was bound to, before the JVM renamed it.
        return sees(Path.of(socket)) && read(folder.resolve("net/unix")).contains(socket + ".tmp");
    }

    /** Whether the process, which may be in a container, has a file at this absolute path. */
    boolean sees(Path file) {
        return Files.exists(inside(file));
    }

    private Path inside(Path file) {
        return Path.of(folder + "/root" + file);
    }

    /** Whether an address means the same to both of us. */
    boolean sharesNetwork() {
        try {
            return !canBeExamined()
                    || Files.readSymbolicLink(folder.resolve("ns/net"))
                            .equals(Files.readSymbolicLink(SELF.resolve("ns/net")));
        } catch (IOException e) {
            return false;
        }
    }

    private String variable(String name) {
        for (String entry : read(folder.resolve("environ")).split("\0", -1)) {
            if (entry.startsWith(name + "=")) {
                return entry + " ";
            }
        }
        return "";
    }

    private static String effective(Path process, String name) {
        List<String> ids = status(process, name);
        return ids.get(Math.min(1, ids.size() - 1));
    }

    /** The words of one line of the status file; one empty word if there is no such line. */
    private static List<String> status(Path process, String name) {
        return read(process.resolve("status"))
                .lines()
                .filter(line -> line.startsWith(name + ":"))
                .map(line -> List.of(line.substring(name.length() + 1).strip().split("\\s+", -1)))
                .findFirst()
                .orElse(List.of(""));
    }

    /** Empty if the process has gone or the file is closed to us. */
    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (IOException e) {
            return "";
        }
    }

    private static CommandFailure failure(String message) {
        return new CommandFailure(ExitCode.SOFTWARE, message);
    }
}
