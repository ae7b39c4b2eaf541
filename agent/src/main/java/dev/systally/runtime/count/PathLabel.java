package dev.systally.runtime.count;

import org.jspecify.annotations.Nullable;

/** Folds the parts of a path that vary from file to file: {@code /data/export-2026-12-25.csv} to {@code export-*.csv}. */
public final class PathLabel {
    private static final int LONGEST = 200;

    /** Folders that were folded lately. A file that is opened for each request is nearly always in one of them. */
    private static final @Nullable Folder[] RECENT = new Folder[64];

    private PathLabel() {}

    public static String fold(String path) {
        int name = path.lastIndexOf('/') + 1;
        StringBuilder label = new StringBuilder(path.length()).append(foldFolder(path, name));
        fold(path, name, label);
        return label.length() <= LONGEST ? label.toString() : "..." + wholeCharacters(label, label.length() - LONGEST);
    }

    /** No rule looks across a slash, so a folder folds the same way whatever is in it. */
    private static String foldFolder(String path, int length) {
        int place = (length < 2 ? 0 : 31 * length + path.charAt(length - 2)) & (RECENT.length - 1);
        Folder folder = RECENT[place];
        if (folder == null || folder.path.length() != length || !path.startsWith(folder.path)) {
            folder = new Folder(path.substring(0, length));
            RECENT[place] = folder;
        }
        return folder.label;
    }

    private static void fold(String path, int from, StringBuilder label) {
        int at = from;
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
    }

    private static String wholeCharacters(StringBuilder text, int from) {
        return text.substring(Character.isLowSurrogate(text.charAt(from)) ? from + 1 : from);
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

    static boolean isUuid(String text, int start) {
        if (start + 36 > text.length()) {
            return false;
        }
        for (int i = 0; i < 36; i++) {
            char c = text.charAt(start + i);
            if ((i == 8 || i == 13 || i == 18 || i == 23) ? c != '-' : !isHex(c)) {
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

    private static boolean isHex(char c) {
        return isDigit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
    }

    private static boolean isLetterOrDigit(char c) {
        return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    }

    private static final class Folder {
        final String path;
        final String label;

        Folder(String path) {
            StringBuilder folded = new StringBuilder(path.length());
            fold(path, 0, folded);
            this.path = path;
            this.label = folded.toString();
        }
    }
}
