package dev.systally.config;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The parts of the {@code otlp} option. {@link java.net.URI} would refuse a host such as {@code otel_collector}. */
public final class PushUrl {
    // An @ after the host is the end of a password that holds a slash, whose start would pass for the host.
    private static final Pattern FORM = Pattern.compile(
            "http(?<tls>s)?://(?:(?<user>[!-~&&[^/?#,]]+)@)?(?:\\[(?<address>[0-9a-f:.]+)]|(?<name>[\\w.-]+))"
                    + "(?::(?<port>[1-9]\\d{0,4}))?(?<path>/[!-~&&[^#,@]]*)?",
            Pattern.CASE_INSENSITIVE);

    public final boolean tls;

    /** {@code user:password}, still percent-encoded; empty if there is none. */
    public final String credentials;

    public final String host;
    public final int port;

    /** With the query. Some receivers take their key here. */
    public final String path;

    private PushUrl(Matcher parts) {
        tls = parts.group("tls") != null;
        credentials = parts.group("user") == null ? "" : parts.group("user");
        host = parts.group("name") == null ? parts.group("address") : parts.group("name");
        port = parts.group("port") != null ? Integer.parseInt(parts.group("port")) : tls ? 443 : 80;
        path = parts.group("path") == null || parts.group("path").equals("/") ? "/v1/metrics" : parts.group("path");
    }

    /** Null for a text that is no such URL. */
    static @Nullable PushUrl parse(String text) {
        Matcher parts = FORM.matcher(text);
        PushUrl url = parts.matches() ? new PushUrl(parts) : null;
        return url != null && url.port <= 65_535 ? url : null;
    }

    /** The host and port, which is all that may be shown. */
    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
