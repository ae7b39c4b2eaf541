package dev.systally.runtime.label;

import java.util.concurrent.ConcurrentHashMap;

/**
 * Text that is known not to come from a client. It is kept as it is, not as hashes, so nothing else can pass for it. What
 * finds no room stays unknown, which folds a name and never shows one.
 */
public final class Vocabulary {
    private static final int MOST_ENTRIES = 10_000;
    private static final int LONGEST = 200;

    private final ConcurrentHashMap<String, Boolean> known = new ConcurrentHashMap<>();

    /** Returns whether it is known now. */
    boolean add(String text) {
        if (known.size() < MOST_ENTRIES && text.length() <= LONGEST) {
            known.putIfAbsent(text, Boolean.TRUE);
        }
        return has(text);
    }

    boolean has(String text) {
        return known.containsKey(text);
    }

    void clear() {
        known.clear();
    }

    /** Whether a word is in so many programs, and also so common a user's name, that it counts only in its own place. */
    static boolean isAccount(String word) {
        return isAmong(word, " admin administrator demo guest root test ");
    }

    /** The words have a space on either side of each. */
    public static boolean isAmong(String word, String words) {
        return word.indexOf(' ') < 0 && words.contains(' ' + word + ' ');
    }
}
