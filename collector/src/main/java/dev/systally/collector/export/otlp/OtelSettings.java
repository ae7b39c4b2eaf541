package dev.systally.collector.export.otlp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/**
 * OpenTelemetry's standard variables, or the system properties that its Java SDK reads in their place. Micrometer's own
 * reader puts headers in its exceptions, and turns the {@code +} of a base64 key into a space.
 */
public final class OtelSettings {
    private static final String EXPORTER = "OTEL_EXPORTER_OTLP_";
    private static final String METRICS = EXPORTER + "METRICS_";

    public final long intervalMillis;
    public final long timeoutMillis;
    public final Map<String, String> resource = new LinkedHashMap<>();

    /** One line for each, which names the variable and nothing in it. */
    public final List<String> mistakes = new ArrayList<>();

    final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    final boolean gzip;

    /** The path of the PEM certificates to trust; empty for the JVM's own. */
    final String certificates;

    private final Map<String, String> environment;
    private final Properties properties;

    /** {@code credentials} is the URL's {@code user:password}, or empty. */
    public OtelSettings(Map<String, String> environment, Properties properties, String credentials) {
        this.environment = environment;
        this.properties = properties;
        intervalMillis = millis("OTEL_METRIC_EXPORT_INTERVAL", 60_000);
        timeoutMillis = millis(narrowest("TIMEOUT"), 10_000);
        gzip = value(narrowest("COMPRESSION")).equalsIgnoreCase("gzip");
        certificates = value(narrowest("CERTIFICATE"));
        readHeaders(EXPORTER + "HEADERS");
        readHeaders(METRICS + "HEADERS");
        if (!credentials.isEmpty()) {
            String pair = decode(credentials.contains(":") ? credentials : credentials + ":");
            headers.put("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)));
        }
        resource.put("service.name", "unknown_service:java");
        // Without it the JVMs of a service would overwrite each other. UUID's own generator starts the security
        // providers.
        ThreadLocalRandom random = ThreadLocalRandom.current();
        resource.put("service.instance.id", new UUID(random.nextLong(), random.nextLong()).toString());
        resource.putAll(pairs("OTEL_RESOURCE_ATTRIBUTES"));
        if (!value("OTEL_SERVICE_NAME").isEmpty()) {
            resource.put("service.name", value("OTEL_SERVICE_NAME"));
        }
    }

    private String value(String variable) {
        String property = variable.toLowerCase(Locale.ROOT).replace('_', '.');
        return properties
                .getProperty(property, environment.getOrDefault(variable, ""))
                .strip();
    }

    private String narrowest(String setting) {
        return (value(METRICS + setting).isEmpty() ? EXPORTER : METRICS) + setting;
    }

    private long millis(String variable, long otherwise) {
        String text = value(variable);
        if (text.matches("[1-9]\\d{0,8}")) {
            return Long.parseLong(text);
        }
        if (!text.isEmpty()) {
            mistakes.add(variable + " is ignored. Use a number of milliseconds, such as " + otherwise + ".");
        }
        return otherwise;
    }

    private void readHeaders(String variable) {
        Map<String, String> pairs = pairs(variable);
        if (pairs.entrySet().removeIf(pair -> !isHeader(pair.getKey(), pair.getValue()))) {
            mistakes.add(variable + " has a header that HTTP does not allow, which is left out.");
        }
        headers.putAll(pairs);
    }

    private static boolean isHeader(String name, String value) {
        return name.matches("[\\w!#$%&'*+.^`|~-]+") && value.matches("[\\t\\P{Cntrl}]*");
    }

    private Map<String, String> pairs(String variable) {
        Map<String, String> pairs = new LinkedHashMap<>();
        boolean malformed = false;
        for (String item : value(variable).split(",", -1)) {
            int equals = item.indexOf('=');
            if (equals > 0) {
                pairs.put(
                        item.substring(0, equals).strip(),
                        decode(item.substring(equals + 1).strip()));
            } else {
                malformed |= !item.isBlank();
            }
        }
        if (malformed) {
            mistakes.add(variable + " has an item that is not name=value, which is left out.");
        }
        return pairs;
    }

    /** A plus, and a percent sign that starts no escape, stand for themselves. */
    private static String decode(String text) {
        return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }
}
