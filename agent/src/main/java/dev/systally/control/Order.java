package dev.systally.control;

import org.jspecify.annotations.Nullable;

/**
 * The argument with which the agent is loaded: plain options, or {@code @1:VERB:TOKEN:OPTIONS} from a command that
 * waits for an {@link Answer}. Command and agent may be of different releases, so 1 is the version of both formats.
 */
public final class Order {
    public static final String ATTACH = "attach";
    public static final String DETACH = "detach";
    public static final String REPORT = "report";

    /** In JAVA_TOOL_OPTIONS, with the path of a {@link RunFolder} in place of options. Nobody waits for its answer. */
    public static final String RUN = "run";

    /** From systally-junit, in the same JVM: start, with no port and no line on stderr. */
    public static final String TEST = "test";

    private static final String PREFIX = "@1:";

    private final String verb;
    private final String token;
    private final String options;

    public Order(String verb, String token, String options) {
        this.verb = verb;
        this.token = token;
        this.options = options;
    }

    public static Order parse(@Nullable String argument) {
        if (argument != null && argument.startsWith(PREFIX)) {
            String[] parts = argument.split(":", 4);
            if (parts.length == 4) {
                return new Order(parts[1], parts[2], parts[3]);
            }
        }
        return new Order(ATTACH, "", argument == null ? "" : argument);
    }

    public String verb() {
        return verb;
    }

    /** Tells this order's answer from any other; empty if nobody waits for one. */
    public String token() {
        return token;
    }

    public String options() {
        return options;
    }

    public String argument() {
        return PREFIX + verb + ":" + token + ":" + options;
    }
}
