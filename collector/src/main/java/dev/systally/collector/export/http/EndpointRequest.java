package dev.systally.collector.export.http;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The little of an HTTP/1 request that the endpoint needs. */
final class EndpointRequest {
    final String method;
    final String path;
    final String query;
    /** In lower case and without the port; empty if the client named none. */
    final String host;

    private EndpointRequest(String method, String path, String query, String host) {
        this.method = method;
        this.path = path;
        this.query = query;
        this.host = host;
    }

    /** Whether the blank line that ends a head is among the bytes from {@code from} up to {@code to}. */
    static boolean endsWithin(byte[] bytes, int from, int to) {
        for (int i = Math.max(from, 1); i < to; i++) {
            int before = bytes[i - 1] == '\r' ? i - 2 : i - 1;
            if (bytes[i] == '\n' && before >= 0 && bytes[before] == '\n') {
                return true;
            }
        }
        return false;
    }

    /** Returns null unless the bytes are the head of a request. */
    static @Nullable EndpointRequest parse(byte[] bytes, int length) {
        String[] lines = new String(bytes, 0, length, StandardCharsets.ISO_8859_1)
                .stripLeading()
                .split("\n", -1);
        String[] words = lines[0].trim().split(" ", -1);
        if (words.length != 3 || words[0].isEmpty() || !words[2].startsWith("HTTP/1.")) {
            return null;
        }
        String host = null;
        for (int i = 1; i < lines.length && !lines[i].trim().isEmpty(); i++) {
            if (lines[i].regionMatches(true, 0, "host:", 0, 5)) {
                if (host != null) {
                    return null;
                }
                host = lines[i].substring(5).trim();
            }
        }
        String path = upTo(words[1], '?');
        String query = words[1].substring(Math.min(words[1].length(), path.length() + 1));
        if (path.regionMatches(true, 0, "http://", 0, 7)) {
            host = upTo(path.substring(7), '/');
            path = path.length() == 7 + host.length() ? "/" : path.substring(7 + host.length());
        }
        return path.startsWith("/")
                ? new EndpointRequest(words[0], path, query, host == null ? "" : withoutPort(host))
                : null;
    }

    private static String withoutPort(String host) {
        int colon = host.lastIndexOf(':');
        return (colon > host.lastIndexOf(']') ? host.substring(0, colon) : host).toLowerCase(Locale.ROOT);
    }

    private static String upTo(String text, char end) {
        int at = text.indexOf(end);
        return at < 0 ? text : text.substring(0, at);
    }

    /**
     * Whether the host is one that no stranger's DNS controls. A web page can reach a loopback port by pointing its own
     * name at 127.0.0.1, but the browser then sends that name.
     */
    boolean namesNoPublicDomain() {
        String name = host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
        boolean address = name.chars().allMatch(c -> c == '.' || (c >= '0' && c <= '9'))
                || (name.startsWith("[") && name.endsWith("]"));
        return address
                || name.indexOf('.') < 0
                || name.endsWith(".localhost")
                || name.endsWith(".localdomain")
                || name.endsWith(".internal");
    }
}
