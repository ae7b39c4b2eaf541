package dev.systally.spool;

import dev.systally.config.Environment;
import java.util.List;
import java.util.Map;

/** Which program a JVM runs and how it was called, as hashes. They tell a restart from some other JVM's start. */
final class Invocation {
    /** In the spools of release 0.1.0, and for a JVM that runs no program, as {@code java -version} does. */
    static final int UNKNOWN = 0;

    /** Of the main class or the jar, without digits, so that an upgrade is still the same program. */
    final int program;

    /** Of that, the arguments and the working directory. */
    final int command;

    Invocation(int program, int command) {
        this.program = program;
        this.command = command;
    }

    static Invocation current() {
        return of(System.getProperty("sun.java.command", ""), System.getProperty("user.dir", ""));
    }

    static Invocation of(String command, String directory) {
        if (command.isBlank()) {
            return new Invocation(UNKNOWN, UNKNOWN);
        }
        StringBuilder program = new StringBuilder();
        for (int i = 0; i < command.length() && command.charAt(i) != ' '; i++) {
            if (!Character.isDigit(command.charAt(i))) {
                program.append(command.charAt(i));
            }
        }
        return new Invocation(hash(program.toString()), hash(directory + ' ' + command));
    }

    private static int hash(String text) {
        return text.hashCode() | Integer.MIN_VALUE;
    }

    /** Whether the environment gives the agent to every JVM, even to those that a start script runs for their output. */
    static boolean agentIsInherited() {
        Map<String, String> environment = Environment.read();
        for (String variable : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")) {
            String options = environment.get(variable);
            if (options != null && options.contains("-javaagent")) {
                return true;
            }
        }
        return false;
    }
}
