package dev.systally.cli;

import dev.systally.control.Answer;
import dev.systally.control.Order;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import net.bytebuddy.agent.ByteBuddyAgent;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;

/** Another JVM on this machine. Every failure is a {@link CommandFailure} that says what to do. */
final class RunningJvm {
    // HotSpot drops an attach request whose jar path and options are longer, without a word.
    private static final int MOST_ARGUMENT_BYTES = 1024;
    private static final int HTTP_TIMEOUT_MILLIS = 10_000;

    private final long pid;
    private final TargetProcess process;

    RunningJvm(long pid) {
        this.pid = pid;
        this.process = new TargetProcess(pid);
        requireAttachApi();
        if (TargetProcess.canBeExamined()) {
            process.requireAttachable();
        } else if (!list().containsKey(pid)) {
            throw failure("there is no JVM " + pid + " of this user. Run attach alone to list JVMs.");
        }
    }

    /** The other JVMs that this user can see. */
    static Map<Long, String> list() {
        requireAttachApi();
        Map<Long, String> jvms = AttachApi.jvms();
        jvms.remove(ProcessHandle.current().pid());
        return jvms;
    }

    /** Fails unless the agent is running there. Returns its URL, which is empty if it serves nothing. */
    String requireAgent() {
        String url = agentProperties().getProperty(Answer.URL_PROPERTY);
        if (url == null) {
            throw failure("the agent is not running in JVM " + pid + ". Load it with: attach " + pid);
        }
        return url;
    }

    /** The agent's live report, as at {@code /report.json}. */
    String reportJson() {
        String url = requireAgent();
        // HTTP comes first: each order costs the JVM a little memory for good, and from 21 on prints a warning there.
        if (!url.isEmpty() && process.sharesNetwork()) {
            try {
                return get(url + "report.json");
            } catch (IOException e) {
                return askForReport();
            }
        }
        return askForReport();
    }

    /** Gives an order, prints the answer and returns the exit status. */
    int order(String verb, String options, CommandLine terminal) {
        Answer answer = ask(verb, options);
        answer.text().lines().forEach(line -> terminal.getOut().println(Main.printable(line)));
        Main.tell(terminal, answer.problems());
        return answer.done() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private String askForReport() {
        Answer answer = ask(Order.REPORT, "");
        if (!answer.done()) {
            throw failure(answer.problems());
        }
        return answer.text();
    }

    private Answer ask(String verb, String options) {
        Order order = new Order(verb, UUID.randomUUID().toString().substring(0, 8), options);
        Path jar = OwnJar.asAgent();
        if ((jar + "=" + order.argument()).getBytes(StandardCharsets.UTF_8).length > MOST_ARGUMENT_BYTES) {
            throw new CommandFailure(
                    ExitCode.USAGE, "the options are too long for the JVM to take. Put them in a config=FILE.");
        }
        if (TargetProcess.canBeExamined() && !process.sees(jar)) {
            throw failure("JVM " + pid + " cannot see " + jar + ". Copy the jar to that path in its container.");
        }
        try {
            String version = AttachApi.javaVersion(pid);
            if (version.matches("1\\..*|9|10")) {
                throw failure("JVM " + pid + " is Java " + version + ", and the agent needs Java 11 or later.");
            }
            ByteBuddyAgent.attach(jar.toFile(), Long.toString(pid), order.argument());
        } catch (IOException | IllegalStateException e) {
            throw explain(e);
        }
        Answer answer = Answer.find(order, agentProperties());
        if (answer == null) {
            throw failure("the agent in JVM " + pid + " gave no answer. That JVM's stderr has the reason.");
        }
        return answer;
    }

    private Properties agentProperties() {
        try {
            return AttachApi.agentProperties(pid);
        } catch (IOException e) {
            throw explain(e);
        }
    }

    private CommandFailure explain(Throwable thrown) {
        Throwable cause = thrown;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String reason = String.valueOf(cause.getMessage()).strip();
        if (reason.contains("does not support the attach mechanism")) {
            return process.attachDisabled();
        }
        if (reason.contains("EnableDynamicAgentLoading")) {
            return failure("JVM " + pid + " takes no agent while it runs. Restart it with"
                    + " -XX:+EnableDynamicAgentLoading, or with -javaagent:systally.jar.");
        }
        String hint = reason.contains("Agent JAR not found")
                ? " Its user must be able to read " + OwnJar.asAgent() + "."
                : "";
        return new CommandFailure(
                ExitCode.SOFTWARE, "cannot attach to JVM " + pid + ": " + reason + "." + hint, thrown);
    }

    private static String get(String url) throws IOException {
        URLConnection connection = URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
        connection.setConnectTimeout(HTTP_TIMEOUT_MILLIS);
        connection.setReadTimeout(HTTP_TIMEOUT_MILLIS);
        try (InputStream in = connection.getInputStream()) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private static void requireAttachApi() {
        if (ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
            throw failure("this Java has no jdk.attach module. Run the command with the java of a JDK.");
        }
    }

    private static CommandFailure failure(String message) {
        return new CommandFailure(ExitCode.SOFTWARE, message);
    }
}
