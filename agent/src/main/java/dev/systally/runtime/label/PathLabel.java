package dev.systally.runtime.label;

/** Folds the parts of a path that vary from file to file: {@code /data/export-2026-12-25.csv} to {@code export-*.csv}. */
final class PathLabel {
    private static final int LONGEST = 200;

    private PathLabel() {}

    static String fold(String path) {
        StringBuilder label = new StringBuilder(path.length());
        int at = 0;
        while (at < path.length()) {
            int uuidEnd = at + 36;
            int end = at;
            while (end < path.length() && isLetterOrDigit(path.charAt(end))) {
                end++;
            }
            if (end == at) {
                label.append(path.charAt(at++));
            } else if (isUuid(path, at)) {
                star(label);
                at = uuidEnd;
            } else {
                foldWord(path, at, end, label);
                at = end;
            }
        }
        return label.toString();
    }

    /** Keeps the end of a long label, which says the most. */
    static String cut(String label) {
        int from = label.length() - LONGEST;
        return from <= 0
                ? label
                : "..." + label.substring(Character.isLowSurrogate(label.charAt(from)) ? from + 1 : from);
    }

    /** Whether two paths differ only inside numbers of two digits or more, which no label shows. */
    static boolean foldAlike(String one, String other) {
        if (one.length() != other.length()) {
            return false;
        }
        for (int i = one.length() - 1; i >= 0; i--) {
            if (one.charAt(i) != other.charAt(i) && !(isDigit(other.charAt(i)) && isInNumber(one, i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isInNumber(String text, int at) {
        return isDigit(text.charAt(at))
                && ((at > 0 && isDigit(text.charAt(at - 1)))
                        || (at + 1 < text.length() && isDigit(text.charAt(at + 1))));
    }

    private static void foldWord(String path, int start, int end, StringBuilder label) {
        if (isIdentifier(path, start, end)) {
            star(label);
            return;
        }
        // A lone digit among letters is part of a name, as in log4j2 or mp3.
        for (int at = start; at < end; ) {
            int digits = at;
            while (digits < end && isDigit(path.charAt(digits))) {
                digits++;
            }
            if (digits - at >= 2) {
                star(label);
                at = digits;
            } else {
                label.append(path.charAt(at++));
            }
        }
    }

    /** Whether this is a number, a hash, or a long run of mixed letters and digits. */
    static boolean isIdentifier(String text, int start, int end) {
        int digits = 0;
        int changes = 0;
        boolean hex = true;
        for (int i = start; i < end; i++) {
            char c = text.charAt(i);
            digits += isDigit(c) ? 1 : 0;
            changes += i > start && isDigit(c) != isDigit(text.charAt(i - 1)) ? 1 : 0;
            hex &= isHex(c);
        }
        int length = end - start;
        return digits > 0 && (digits == length || (hex && length >= 8) || (changes >= 4 && length >= 10));
    }

    /** Tomcat writes one with underscores. */
    static boolean isUuid(String text, int start) {
        if (start + 36 > text.length()) {
            return false;
        }
        for (int i = 0; i < 36; i++) {
            char c = text.charAt(start + i);
            if ((i == 8 || i == 13 || i == 18 || i == 23) ? c != '-' && c != '_' : !isHex(c)) {
                return false;
            }
        }
        return true;
    }

    /** Adds a star, or lets the last one reach this far: a date is one varying part, not three. */
    private static void star(StringBuilder label) {
        int length = label.length();
        if (length >= 2 && label.charAt(length - 2) == '*' && "-_.:T".indexOf(label.charAt(length - 1)) >= 0) {
            label.setLength(length - 1);
        } else if (length == 0 || label.charAt(length - 1) != '*') {
            label.append('*');
        }
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    static boolean isHex(char c) {
        return isDigit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
    }

    static boolean isLetterOrDigit(char c) {
        return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    }
}
