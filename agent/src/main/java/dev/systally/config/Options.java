package dev.systally.config;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The options in force, all valid. Reading them never fails: what was wrong is in {@link #mistakes()}. */
public final class Options {
    /** The value of {@link #port()} for {@code port=off}. */
    public static final int PORT_OFF = -1;

    private final Map<Option, String> values;
    private final List<String> mistakes;

    Options(Map<Option, String> values, List<String> mistakes) {
        this.values = new HashMap<>(values);
        this.mistakes = List.copyOf(mistakes);
    }

    /** Reads the agent's arguments, then this JVM's system properties, its environment and the config file. */
    public static Options load(@Nullable String arguments) {
        return load(arguments, System.getProperties(), Environment.read());
    }

    /** The same for a JVM that somebody else reports on, which opens no port unless one is named. */
    public static Options loadUnserved(String arguments) {
        return resolve(arguments, System.getProperties(), Environment.read()).finish(Map.of(Option.PORT, "off"));
    }

    static Options load(@Nullable String arguments, Properties properties, Map<String, String> environment) {
        return resolve(arguments, properties, environment).finish(Map.of());
    }

    private static Resolution resolve(
            @Nullable String arguments, Properties properties, Map<String, String> environment) {
        Resolution resolution = new Resolution();
        resolution.take(Setting.ofArguments(arguments));
        resolution.take(Setting.ofProperties(properties));
        resolution.take(Setting.ofEnvironment(environment));
        resolution.takeConfigFile();
        return resolution;
    }

    /** The mistakes in some arguments alone. No file is read, and nothing follows from them. */
    public static List<String> mistakesIn(String arguments) {
        Resolution resolution = new Resolution();
        resolution.take(Setting.ofArguments(arguments));
        List<String> mistakes = new ArrayList<>();
        for (String mistake : resolution.finish(Map.of()).mistakes) {
            mistakes.add(mistake.replace(Resolution.BATCHING_OFF, ""));
        }
        return mistakes;
    }

    /** Arguments as a message may repeat them. */
    public static String shown(String arguments) {
        List<String> settings = new ArrayList<>();
        for (Setting setting : Setting.ofArguments(arguments)) {
            settings.add(setting.shown());
        }
        return String.join(",", settings);
    }

    /** Valid arguments with each relative path made to start at a folder, for a JVM that runs in another. */
    public static String withPathsFrom(Path folder, String arguments) {
        List<String> settings = new ArrayList<>();
        for (Setting setting : Setting.ofArguments(arguments)) {
            String value = String.valueOf(setting.value);
            boolean relative =
                    setting.option != null && setting.option.type().isPath(value) && !new File(value).isAbsolute();
            settings.add(setting.name + "=" + (relative ? new File(folder.toFile(), value) : value));
        }
        return String.join(",", settings);
    }

    /** These options with later arguments, and a config file that they name, laid over them. */
    public Options with(@Nullable String laterArguments) {
        Resolution resolution = new Resolution();
        resolution.take(Setting.ofArguments(laterArguments));
        resolution.takeConfigFile();
        return resolution.finish(values);
    }

    /** These options with the host and port of {@code other}. */
    public Options servingAs(Options other) {
        Map<Option, String> kept = new HashMap<>(values);
        kept.put(Option.HOST, other.text(Option.HOST));
        kept.put(Option.PORT, other.text(Option.PORT));
        return new Options(kept, mistakes);
    }

    /** Whether both need the same probes, so that counts can carry on between them. */
    public boolean countsAs(Options other) {
        return probesOff().equals(other.probesOff())
                && requestMethods().equals(other.requestMethods())
                && countsAll() == other.countsAll()
                && micrometer() == other.micrometer();
    }

    public boolean batchesAs(Options other) {
        for (Option option : Option.values()) {
            if (option.affectsBatching()
                    && option != Option.CONFIG
                    && !text(option).equals(other.text(option))) {
                return false;
            }
        }
        return true;
    }

    /** Such as {@code ,batch.delay=10ms} for each setting of batching, other than its modes, that differs. */
    public String batchSettingsUnlike(Options other) {
        StringBuilder settings = new StringBuilder();
        for (Option option : Option.values()) {
            boolean setting = option.affectsBatching() && option != Option.CONFIG && option != Option.BATCH;
            if (setting && !text(option).equals(other.text(option))) {
                settings.append(',').append(option.key()).append('=').append(text(option));
            }
        }
        return settings.toString();
    }

    /** One line for each mistake in what was read last, without the {@code [systally]} prefix. */
    public List<String> mistakes() {
        return mistakes;
    }

    /** An option's value as it was written; empty if it has none. */
    public String text(Option option) {
        return values.getOrDefault(option, "");
    }

    /** The port to serve on, 0 for any, or {@link #PORT_OFF}. */
    public int port() {
        return isOff(Option.PORT) ? PORT_OFF : Integer.parseInt(text(Option.PORT));
    }

    public String host() {
        return text(Option.HOST);
    }

    /** A path in which {@code %p} is not yet replaced, or null. */
    public @Nullable String metricsFile() {
        return textUnlessOff(Option.METRICS_FILE);
    }

    /** {@code stderr}, a path in which {@code %p} is not yet replaced, or null. */
    public @Nullable String report() {
        return text(Option.REPORT).equalsIgnoreCase("stderr") ? "stderr" : textUnlessOff(Option.REPORT);
    }

    public @Nullable PushUrl otlp() {
        String url = textUnlessOff(Option.OTLP);
        return url == null ? null : PushUrl.parse(url);
    }

    public boolean micrometer() {
        return text(Option.MICROMETER).equalsIgnoreCase("on");
    }

    public long windowMillis() {
        return ValueType.nanos(text(Option.WINDOW)) / 1_000_000;
    }

    public List<String> routes() {
        return items(Option.ROUTES);
    }

    public List<String> routesExclude() {
        return items(Option.ROUTES_EXCLUDE);
    }

    public int routesMax() {
        return Integer.parseInt(text(Option.ROUTES_MAX));
    }

    /** Each is {@code com.acme.Consumer#handle}. */
    public List<String> requestMethods() {
        return items(Option.REQUEST_METHODS);
    }

    /** In lower case. Whether these probes exist is for the registry to say. */
    public List<String> probesOff() {
        return ValueType.items(text(Option.PROBES_OFF).toLowerCase(Locale.ROOT));
    }

    public boolean batches(BatchMode mode) {
        List<String> modes = ValueType.items(text(Option.BATCH).toLowerCase(Locale.ROOT));
        return (mode.isInAll() && modes.contains("all")) || modes.contains(mode.label());
    }

    public List<BatchMode> batchModes() {
        List<BatchMode> on = new ArrayList<>();
        for (BatchMode mode : BatchMode.values()) {
            if (batches(mode)) {
                on.add(mode);
            }
        }
        return on;
    }

    /** {@code off}, {@code all}, or modes joined by {@code +}. */
    public String batchLabel() {
        return BatchMode.labelOf(batchModes());
    }

    /** Whether {@code batch.include} and {@code batch.exclude} let a target be batched. Safe to call from a hook. */
    public Predicate<String> batchTargets() {
        return new TargetFilter(items(Option.BATCH_INCLUDE), items(Option.BATCH_EXCLUDE));
    }

    public boolean namesBatchTargets() {
        return !items(Option.BATCH_INCLUDE).isEmpty();
    }

    /** In bytes. */
    public int batchSize() {
        return (int) ValueType.bytes(text(Option.BATCH_SIZE));
    }

    public long batchDelayNanos() {
        return ValueType.nanos(text(Option.BATCH_DELAY));
    }

    public long batchSocketDelayNanos() {
        return ValueType.nanos(text(Option.BATCH_SOCKET_DELAY));
    }

    /** Whether held bytes are kept in memory only. */
    public boolean spoolOff() {
        return isOff(Option.SPOOL_DIR);
    }

    /** The folder that the user named; null for the default one, and when {@link #spoolOff()}. */
    public @Nullable String spoolDir() {
        return textUnlessOff(Option.SPOOL_DIR);
    }

    public boolean countsAll() {
        return text(Option.COUNT).equalsIgnoreCase("all");
    }

    public boolean debug() {
        return text(Option.DEBUG).equalsIgnoreCase("on");
    }

    private List<String> items(Option option) {
        return ValueType.items(text(option));
    }

    private boolean isOff(Option option) {
        return text(option).equalsIgnoreCase("off");
    }

    private @Nullable String textUnlessOff(Option option) {
        return text(option).isEmpty() || isOff(option) ? null : text(option);
    }
}
