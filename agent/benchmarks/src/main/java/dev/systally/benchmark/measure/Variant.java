package dev.systally.benchmark.measure;

import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The ways to run a program that are compared. */
public enum Variant {
    NONE("No agent"),
    /** Its distance from the baseline is what chance alone gives two JVMs. */
    AGAIN("No agent, again"),
    IDLE("An agent that changes no class"),
    COUNTING("Systally counting"),
    OTHER("Another build, counting"),
    NO_STACKS("Systally counting, `probes.off=sites`"),
    EVERY_SYSCALL("Systally `count=all`"),
    BATCHING("Systally `batch=logs+files`"),
    LOGS("Systally `batch=logs`"),
    READS("Systally `batch=reads`"),
    SOCKETS("Systally `batch=sockets`"),
    ALL("Systally `batch=all`"),
    FIXED("Fixed by hand"),
    JFR_DEFAULT("JFR, default recording"),
    JFR("JFR, I/O events at threshold 0"),
    OTEL("OpenTelemetry agent, no exporter"),
    STRACE("`strace -f -c`");

    private static @Nullable Path otherJar;

    private final String label;

    Variant(String label) {
        this.label = label;
    }

    public static void compareWith(Path jar) {
        otherJar = jar;
    }

    public static boolean hasOther() {
        return otherJar != null;
    }

    public String label() {
        return label;
    }

    public boolean isSystally() {
        return this == OTHER || flags().stream().anyMatch(flag -> flag.startsWith("-javaagent:" + Project.agentJar()));
    }

    /** Applies the variant to a JVM, and leaves that its default compilers and collector. */
    public Jvm on(Jvm jvm) {
        jvm.untuned().flags(flags().toArray(String[]::new));
        return this == STRACE ? jvm.under("strace", "-f", "-c", "-o", "summary") : jvm;
    }

    List<String> flags() {
        return switch (this) {
            case NONE, AGAIN, STRACE -> List.of();
            case IDLE -> List.of("-javaagent:" + IdleAgentJar.PATH);
            case COUNTING -> systally("batch=off");
            case OTHER ->
                List.of("-javaagent:" + Objects.requireNonNull(otherJar, "OTHER needs --against") + "=port=0");
            case NO_STACKS -> systally("probes.off=sites");
            case EVERY_SYSCALL -> systally("count=all");
            case BATCHING -> systally("batch=logs+files");
            case LOGS -> systally("batch=logs");
            case READS -> systally("batch=reads");
            case SOCKETS -> systally("batch=sockets");
            case ALL -> systally("batch=all");
            case FIXED -> List.of("-Dshop.fixed=true");
            case JFR_DEFAULT -> List.of("-XX:StartFlightRecording");
            case JFR -> everyIoEvent();
            case OTEL -> openTelemetry();
        };
    }

    private static List<String> systally(String options) {
        return List.of("-javaagent:" + Project.agentJar() + "=port=0," + options);
    }

    private static List<String> everyIoEvent() {
        StringBuilder flag = new StringBuilder("-XX:StartFlightRecording:maxsize=50m");
        for (String event : List.of("FileRead", "FileWrite", "FileForce", "SocketRead", "SocketWrite")) {
            flag.append(",jdk.").append(event).append("#threshold=0ms");
            if (Runtime.version().feature() >= 25 && !event.equals("FileForce")) {
                flag.append(",jdk.").append(event).append("#throttle=off");
            }
        }
        return List.of(flag.toString());
    }

    /** At its cheapest: it makes spans and sends them nowhere, and does not ask a cloud where it runs. */
    private static List<String> openTelemetry() {
        List<String> flags = new ArrayList<>();
        flags.add("-javaagent:" + Project.target().resolve("peers/opentelemetry-javaagent.jar"));
        List.of("traces", "metrics", "logs").forEach(signal -> flags.add("-Dotel." + signal + ".exporter=none"));
        List.of("aws", "azure", "gcp")
                .forEach(cloud -> flags.add("-Dotel.resource.providers." + cloud + ".enabled=false"));
        return flags;
    }
}
