package dev.systally.runtime.label;

/** Matches request paths against templates, and tells the segments that are identifiers by their shape. */
public final class Templates {
    private Templates() {}

    /** A request target without its scheme, host, query and matrix parameters such as {@code ;jsessionid}. */
    static String pathOf(String target) {
        int end = 0;
        while (end < target.length() && target.charAt(end) != '?' && target.charAt(end) != '#') {
            end++;
        }
        int start = 0;
        int scheme = target.startsWith("/") ? -1 : target.indexOf("://");
        if (scheme >= 0 && scheme < end) {
            int slash = target.indexOf('/', scheme + 3);
            start = slash < 0 ? end : Math.min(slash, end);
        }
        String path = start == end ? "/" : target.substring(start, end);
        if (path.indexOf(';') < 0) {
            return path;
        }
        StringBuilder bare = new StringBuilder(path.length());
        boolean inParameters = false;
        for (int i = 0; i < path.length(); i++) {
            char c = path.charAt(i);
            inParameters = c == ';' || (inParameters && c != '/');
            if (!inParameters) {
                bare.append(c);
            }
        }
        return bare.toString();
    }

    /**
     * In a pattern, {@code {name}} and {@code *} stand for text within one segment, and {@code **} for any text. A path
     * may end in one more slash than the pattern, and {@code /files/**} also covers {@code /files}.
     */
    static boolean matches(String pattern, String path) {
        if (!path.regionMatches(0, pattern, 0, literalPrefix(pattern))) {
            return false;
        }
        // reached[i]: the pattern so far can end just before character i. No path can make this backtrack.
        int length = path.length();
        boolean[] reached = new boolean[length + 1];
        reached[0] = true;
        int at = 0;
        while (at < pattern.length()) {
            char wanted = pattern.charAt(at);
            if (reached[length] && at == pattern.length() - 3 && pattern.endsWith("/**")) {
                return true;
            }
            int close = wanted == '{' ? pattern.indexOf('}', at) : -1;
            if (wanted != '*') {
                for (int i = length; i > 0; i--) {
                    char found = path.charAt(i - 1);
                    reached[i] = reached[i - 1] && (close >= 0 ? found != '/' : found == wanted);
                }
                reached[0] = false;
            }
            boolean deep = pattern.startsWith("**", at);
            if (wanted == '*' || close >= 0) {
                for (int i = 0; i < length; i++) {
                    reached[i + 1] |= reached[i] && (deep || path.charAt(i) != '/');
                }
            }
            at = close >= 0 ? close + 1 : at + (deep ? 2 : 1);
        }
        return reached[length] || (length > 1 && reached[length - 1] && path.charAt(length - 1) == '/');
    }

    private static int literalPrefix(String pattern) {
        int end = 0;
        while (end < pattern.length() && pattern.charAt(end) != '*' && pattern.charAt(end) != '{') {
            end++;
        }
        return Math.max(0, end - 1);
    }

    /** A hash that is the same for most paths of one route, and costs no allocation. */
    public static int shape(String target) {
        int hash = 0;
        int query = target.indexOf('?');
        int length = query < 0 ? target.length() : query;
        for (int start = 0; start < length; ) {
            int end = Math.min(length, segmentEnd(target, start));
            if (!isIdentifier(target, start, end)) {
                for (int i = start; i < end; i++) {
                    hash = 31 * hash + target.charAt(i);
                }
            }
            start = end + 1;
        }
        return hash;
    }

    static int segmentEnd(String path, int start) {
        int slash = path.indexOf('/', start);
        return slash < 0 ? path.length() : slash;
    }

    static boolean isIdentifier(String segment) {
        return isIdentifier(segment, 0, segment.length());
    }

    static boolean isVersion(String segment) {
        return segment.length() > 1 && isVersion(segment, 0, segment.length());
    }

    /** Three digits make an identifier of {@code sku123}, and leave {@code v2} and {@code oauth2} alone. */
    private static boolean isIdentifier(String path, int start, int end) {
        int digits = 0;
        int escape = 0;
        for (int i = start; i < end; i++) {
            char c = path.charAt(i);
            if (c == '@' || (c == '%' && path.startsWith("%40", i))) {
                return true;
            }
            digits += escape == 0 && PathLabel.isDigit(c) ? 1 : 0;
            escape = c == '%' ? 2 : Math.max(0, escape - 1);
        }
        if (digits == 0 || isVersion(path, start, end)) {
            return end - start >= 36 && PathLabel.isUuid(path, start);
        }
        return digits >= 3 || hasNumber(path, start, end) || PathLabel.isIdentifier(path, start, end);
    }

    /** Such as {@code v2} or {@code v1.41}. */
    private static boolean isVersion(String path, int start, int end) {
        if (path.charAt(start) != 'v' || end - start > 6) {
            return false;
        }
        int digits = 0;
        for (int i = start + 1; i < end && digits <= 2; i++) {
            char c = path.charAt(i);
            digits = PathLabel.isDigit(c) ? digits + 1 : c == '.' && digits > 0 ? 0 : 3;
        }
        return digits <= 2;
    }

    /** Whether a number stands by itself in the segment, as in {@code order-7} or {@code 42.json}. */
    private static boolean hasNumber(String path, int start, int end) {
        int word = start;
        boolean number = true;
        for (int i = start; i <= end; i++) {
            if (i < end && "-_.,:~".indexOf(path.charAt(i)) < 0) {
                number &= PathLabel.isDigit(path.charAt(i));
            } else if (number && i > word) {
                return true;
            } else {
                word = i + 1;
                number = true;
            }
        }
        return false;
    }
}
