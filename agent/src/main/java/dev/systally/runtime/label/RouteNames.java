package dev.systally.runtime.label;

import java.nio.charset.StandardCharsets;

/**
 * Guesses a route from a path. Shape cannot tell {@code /users/ann} from {@code /users/settings}, so a segment stays only
 * if the application has spelt it itself.
 */
public final class RouteNames {
    private static final String ID = "{id}";

    // Past these a path ends in /**, or each depth that a scanner tries would be a route.
    private static final int MOST_SEGMENTS = 12;
    private static final int MOST_IDS_IN_A_ROW = 3;

    /** Segments that may stand anywhere. */
    private static final Vocabulary WORDS = new Vocabulary();

    /** Each beginning of a path that the application has spelt, such as /users and /users/{id}. */
    private static final Vocabulary PREFIXES = new Vocabulary();

    private RouteNames() {}

    /** Learns a path, a part of one, a template or a regular expression from the application's code. */
    public static void learnConstant(String constant) {
        int start = constant.startsWith("^") ? 1 : 0;
        int space = constant.indexOf(' ');
        if (space > 0 && Routes.isMethod(constant.substring(0, space))) {
            start = space + 1;
        }
        int query = constant.indexOf('?');
        int end = query >= start && constant.indexOf('=', query) > 0 ? query : constant.length();
        String path = constant.substring(start, end);
        if (path.indexOf(' ') >= 0 || path.contains("://")) {
            return;
        }
        path = encoded(path.replace("[^/]", "*").replace("\\.", ".").replace("$", ""));
        learnPrefix(Vocabulary.isAccount(path) ? "/".concat(path) : path);
        for (String segment : path.split("/", -1)) {
            learnWords(segment);
        }
    }

    /** Learns a path in its own place alone, such as where a server has mounted a handler. */
    public static void learnPrefix(String path) {
        if (!path.startsWith("/") || PREFIXES.has(path)) {
            return;
        }
        String prefix = "";
        for (String segment : encoded(path).split("/", -1)) {
            if (!segment.isEmpty()) {
                boolean literal = literalEnd(segment, 0) == segment.length() && !Templates.isIdentifier(segment);
                prefix = prefix + '/' + (literal ? segment : ID);
                PREFIXES.add(prefix);
            }
        }
    }

    /** A segment may hold several, as {@code (orders|invoices)} does. A variable's name is none. */
    private static void learnWords(String segment) {
        if (segment.isEmpty() || "{:<".indexOf(segment.charAt(0)) >= 0) {
            return;
        }
        for (int start = 0; start < segment.length(); ) {
            int end = literalEnd(segment, start);
            String word = segment.substring(start, end);
            if (word.length() > 1 && !word.equals("..") && !Vocabulary.isAccount(word)) {
                WORDS.add(word);
            }
            start = end + 1;
        }
    }

    private static int literalEnd(String text, int start) {
        int end = start;
        while (end < text.length()
                && (PathLabel.isLetterOrDigit(text.charAt(end))
                        || "-_.~".indexOf(text.charAt(end)) >= 0
                        || isEscape(text, end))) {
            end++;
        }
        return end;
    }

    /** Tells %C3 from a format's %s. */
    private static boolean isEscape(String text, int at) {
        return text.charAt(at) == '%'
                && at + 2 < text.length()
                && PathLabel.isHex(text.charAt(at + 1))
                && PathLabel.isHex(text.charAt(at + 2));
    }

    /** As a client sends it. */
    private static String encoded(String path) {
        byte[] bytes = path.getBytes(StandardCharsets.UTF_8);
        if (bytes.length == path.length()) {
            return path;
        }
        StringBuilder sent = new StringBuilder();
        for (byte b : bytes) {
            if (b >= 0) {
                sent.append((char) b);
            } else {
                sent.append('%').append("0123456789ABCDEF".charAt(b >> 4 & 15));
                sent.append("0123456789ABCDEF".charAt(b & 15));
            }
        }
        return sent.toString();
    }

    /** The path with {@code {id}} for each segment that looks like an identifier, or that the application has not spelt. */
    public static String guess(String path) {
        Surroundings.learn();
        StringBuilder route = new StringBuilder(path.length());
        int segments = 0;
        int idsInARow = 0;
        for (int start = 0; start < path.length(); ) {
            int end = Templates.segmentEnd(path, start);
            if (end > start) {
                route.append(start == 0 ? "" : "/");
                String segment = path.substring(start, end);
                boolean stays = stays(route, segment);
                idsInARow = stays ? 0 : idsInARow + 1;
                if (++segments > MOST_SEGMENTS || idsInARow > MOST_IDS_IN_A_ROW) {
                    return route.append("**").toString();
                }
                route.append(stays ? segment : ID);
            }
            start = end + 1;
        }
        return route.append(path.endsWith("/") ? "/" : "").toString();
    }

    private static boolean stays(StringBuilder before, String segment) {
        return !Templates.isIdentifier(segment)
                && (WORDS.has(segment) || Templates.isVersion(segment) || PREFIXES.has(before + segment));
    }

    /** The route of what comes before {@code rest} in a target's path; empty if the path does not end in that. */
    public static String before(String rest, String target) {
        String path = Templates.pathOf(target);
        String tail = Templates.pathOf(rest.startsWith("/") ? rest : "/".concat(rest));
        if (!path.endsWith(tail)) {
            return tail.equals("/") ? guess(path) : "";
        }
        return path.length() == tail.length() ? "" : guess(path.substring(0, path.length() - tail.length()));
    }

    /** Whether the application has spelt a guessed route in one piece, but for a last {@code {id}}. */
    static boolean isSpelt(String route) {
        String bare = route.endsWith("/") ? route.substring(0, route.length() - 1) : route;
        if (bare.endsWith(ID) && bare.length() > ID.length()) {
            bare = bare.substring(0, bare.length() - ID.length() - 1);
        }
        return bare.isEmpty() || PREFIXES.has(bare);
    }

    static void reset() {
        WORDS.clear();
        PREFIXES.clear();
    }
}
