package dev.systally.config;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Every option. A test holds docs/options.md to this table. */
public enum Option {
    PORT(ValueType.PORT, "17970", "HTTP port. `0` picks a free one, `off` serves nothing."),
    HOST(ValueType.HOST, "127.0.0.1", "Address to bind. `0.0.0.0` serves other machines too."),
    CONFIG(ValueType.PATH, "", "A properties file of options."),
    METRICS_FILE(ValueType.PATH, "", "At exit, write the metrics here in Prometheus text format. `%p` is the pid."),
    REPORT(
            ValueType.REPORT,
            "",
            "At exit, write the report to `stderr` or to a `.txt`, `.json` or `.html` path. `%p` is the pid."),
    OTLP(ValueType.URL, "", "Push the metrics to this OTLP/HTTP URL, at an interval and at exit."),
    MICROMETER(ValueType.SWITCH, "off", "`on` also publishes into the application's own Micrometer registries."),
    WINDOW(ValueType.SECONDS, "30s", "How far back live findings and the page look."),
    ROUTES(ValueType.TEMPLATES, "", "Templates for servers that have none: `/users/{id}+/files/**`."),
    ROUTES_EXCLUDE(ValueType.PATTERNS, "", "Routes to fold into `(background)`, such as health checks."),
    ROUTES_MAX(ValueType.COUNT, "200", "Distinct routes kept. Later ones are counted as `(other)`."),
    REQUEST_METHODS(ValueType.METHODS, "", "Methods whose every call is a request: `com.acme.Consumer#handle`."),
    COUNT(
            ValueType.SCOPE,
            "io",
            "`all` also counts futex, memory, thread and JNI calls. It [patches libc](every-syscall.md) in memory."),
    PROBES_OFF(ValueType.NAMES, "", "Probes to leave out, as `systally_probe_status` names them, or `yields`."),
    BATCH(
            ValueType.MODES,
            "off",
            "What to batch: any of `logs`, `files`, `reads`, `sockets` and `datagrams`. `all` is the first four."),
    BATCH_INCLUDE(ValueType.PATTERNS, "", "Batch only the targets that match one of these globs."),
    BATCH_EXCLUDE(ValueType.PATTERNS, "", "Never batch a target that matches one of these globs."),
    BATCH_SIZE(ValueType.SIZE, "64KiB", "Most bytes held for one target."),
    BATCH_DELAY(ValueType.DURATION, "50ms", "Longest hold for logs and files."),
    BATCH_SOCKET_DELAY(ValueType.DURATION, "1ms", "Longest hold for sockets and datagrams."),
    SPOOL_DIR(
            ValueType.PATH,
            "",
            "Where held bytes survive a crash: by default a private folder under `java.io.tmpdir`."
                    + " `off` keeps them in memory only."),
    DEBUG(ValueType.SWITCH, "off", "`on` prints each hook fault with its stack, and each class that is rewritten.");

    private final String key = normalize(name());

    private final ValueType type;

    private final String defaultText;
    private final String description;

    Option(ValueType type, String defaultText, String description) {
        this.type = type;
        this.defaultText = defaultText;
        this.description = description;
    }

    /** The name that users write, such as {@code batch.size}. */
    public String key() {
        return key;
    }

    /** The default as a user would write it; empty if there is none. */
    public String defaultText() {
        return defaultText;
    }

    /** One or two sentences of Markdown. */
    public String description() {
        return description;
    }

    ValueType type() {
        return type;
    }

    /** Whether a mistake in this option leaves batching off. */
    boolean affectsBatching() {
        return key.startsWith("batch") || this == SPOOL_DIR || this == CONFIG;
    }

    static @Nullable Option named(String name) {
        String wanted = normalize(name);
        for (Option option : values()) {
            if (option.key.equals(wanted)) {
                return option;
            }
        }
        return null;
    }

    /** Reads {@code SYSTALLY_BATCH_SIZE}, {@code systally.batch.size} and {@code Batch-Size} as one name. */
    static String normalize(String name) {
        String dotted = name.toLowerCase(Locale.ROOT).replace('_', '.').replace('-', '.');
        return dotted.startsWith("systally.") ? dotted.substring("systally.".length()) : dotted;
    }
}
