package dev.systally.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kinds of value that options take, and which texts are valid for each. */
enum ValueType {
    PORT("a port from 0 to 65535, or off"),
    HOST("an address such as 127.0.0.1, 0.0.0.0 or ::1, without a port"),
    SWITCH("on or off"),
    SCOPE("io or all"),
    PATH("a path"),
    URL("a URL such as http://localhost:4318, with any / ? # or comma in its password percent-encoded, or off"),
    REPORT("stderr, or a path that ends in .txt, .json or .html"),
    COUNT("a whole number from 1 to 100000"),
    SIZE("a size from 16B to 16MiB, such as 64KiB"),
    DURATION("a time from 1us to 1h with its unit, such as 50ms"),
    SECONDS("a time from 1s to 1h with its unit, such as 30s"),
    MODES("off, or any of all, logs, files, reads, sockets and datagrams joined by +"),
    TEMPLATES("templates that start with / joined by +, such as /users/{id}+/files/**"),
    METHODS("methods joined by +, such as com.acme.Consumer#handle"),
    NAMES("names joined by +"),
    PATTERNS("patterns joined by +, not by commas");

    private static final long KIB = 1024;
    private static final long MICROSECOND = 1000;
    private static final long SECOND = 1_000_000_000;

    private final String expected;

    ValueType(String expected) {
        this.expected = expected;
    }

    /** What would be valid, to follow the word "Use". */
    String expected() {
        return expected;
    }

    /** Whether a value is an open-ended list, in which a dropped item would go unnoticed. */
    boolean isList() {
        return this == TEMPLATES || this == METHODS || this == NAMES || this == PATTERNS;
    }

    /** Whether a valid text names a file or folder. */
    boolean isPath(String text) {
        boolean word = text.equalsIgnoreCase("off") || (this == REPORT && text.equalsIgnoreCase("stderr"));
        return (this == PATH || this == REPORT) && !text.isEmpty() && !word;
    }

    /** Checks a text that is not empty. */
    boolean accepts(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isISOControl(text.charAt(i))) {
                return false;
            }
        }
        String lower = text.toLowerCase(Locale.ROOT);
        switch (this) {
            case PORT:
                return lower.equals("off") || within(wholeNumber(text), 0, 65_535);
            case HOST:
                return isHost(text);
            case SWITCH:
                return lower.equals("on") || lower.equals("off");
            case SCOPE:
                return lower.equals("io") || lower.equals("all");
            case PATH:
                return true;
            case URL:
                return lower.equals("off") || PushUrl.parse(text) != null;
            case REPORT:
                return lower.equals("stderr")
                        || lower.equals("off")
                        || lower.endsWith(".txt")
                        || lower.endsWith(".json")
                        || lower.endsWith(".html");
            case COUNT:
                return within(wholeNumber(text), 1, 100_000);
            case SIZE:
                return within(bytes(text), 16, 16 * KIB * KIB);
            case DURATION:
                return within(nanos(text), MICROSECOND, 3600 * SECOND);
            case SECONDS:
                return within(nanos(text), SECOND, 3600 * SECOND);
            case MODES:
                return lower.equals("off") || acceptsItems(lower);
            default:
                return acceptsItems(text);
        }
    }

    private boolean acceptsItems(String text) {
        List<String> items = items(text);
        for (String item : items) {
            // A comma is nearly always a list joined the wrong way, which as one pattern would match nothing.
            if (item.indexOf(',') >= 0 || !acceptsItem(item)) {
                return false;
            }
        }
        return !items.isEmpty();
    }

    private boolean acceptsItem(String item) {
        switch (this) {
            case MODES:
                return item.equals("all")
                        || item.equals("logs")
                        || item.equals("files")
                        || item.equals("reads")
                        || item.equals("sockets")
                        || item.equals("datagrams");
            case TEMPLATES:
                return item.startsWith("/");
            case METHODS:
                int hash = item.indexOf('#');
                return hash > 0
                        && consistsOf(item.substring(0, hash), "._$")
                        && consistsOf(item.substring(hash + 1), "_$");
            default:
                return true;
        }
    }

    private static boolean isHost(String text) {
        boolean hasPort = text.indexOf(':') >= 0 && text.indexOf(':') == text.lastIndexOf(':');
        return consistsOf(text, ".:-_[]%") && !hasPort && !text.contains("]:");
    }

    private static boolean consistsOf(String text, String punctuation) {
        for (int i = 0; i < text.length(); i++) {
            if (!Character.isLetterOrDigit(text.charAt(i)) && punctuation.indexOf(text.charAt(i)) < 0) {
                return false;
            }
        }
        return !text.isEmpty();
    }

    private static boolean within(long value, long least, long most) {
        return value >= least && value <= most;
    }

    static List<String> items(String text) {
        List<String> items = new ArrayList<>();
        for (String piece : text.split("\\+", -1)) {
            String item = Setting.clean(piece);
            if (!item.isEmpty()) {
                items.add(item);
            }
        }
        return List.copyOf(items);
    }

    /** Returns -1 unless the text is up to nine digits. */
    static long wholeNumber(String text) {
        if (text.isEmpty() || text.length() > 9) {
            return -1;
        }
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return -1;
            }
        }
        return Long.parseLong(text);
    }

    /** Returns -1 for a text that is no size. As in the JVM's own flags, a kilobyte is 1024 bytes. */
    static long bytes(String text) {
        switch (unit(text)) {
            case "":
                return wholeNumber(text);
            case "b":
                return scaled(text, 1);
            case "k":
            case "kb":
            case "kib":
                return scaled(text, KIB);
            case "m":
            case "mb":
            case "mib":
                return scaled(text, KIB * KIB);
            default:
                return -1;
        }
    }

    /** Returns -1 for a text that is no duration. */
    static long nanos(String text) {
        switch (unit(text)) {
            case "us":
            case "µs":
            case "μs":
                return scaled(text, MICROSECOND);
            case "ms":
                return scaled(text, 1000 * MICROSECOND);
            case "s":
                return scaled(text, SECOND);
            case "m":
            case "min":
                return scaled(text, 60 * SECOND);
            case "h":
                return scaled(text, 3600 * SECOND);
            default:
                return -1;
        }
    }

    private static String unit(String text) {
        return Setting.clean(text.substring(numberLength(text))).toLowerCase(Locale.ROOT);
    }

    private static int numberLength(String text) {
        int length = 0;
        while (length < text.length() && "0123456789.".indexOf(text.charAt(length)) >= 0) {
            length++;
        }
        return length;
    }

    private static long scaled(String text, long unit) {
        String number = text.substring(0, numberLength(text));
        int point = number.indexOf('.');
        long digits = wholeNumber(point < 0 ? number : number.substring(0, point) + number.substring(point + 1));
        int decimals = point < 0 ? 0 : number.length() - point - 1;
        return digits < 0 ? -1 : Math.round((double) digits * unit / Math.pow(10, decimals));
    }

    /** The word that a wrong value was probably meant to be. */
    @Nullable
    String suggestion(String text) {
        return this == MODES && items(text).size() == 1
                ? Spelling.closest(text, List.of("off", "all", "logs", "files", "reads", "sockets", "datagrams"))
                : null;
    }
}
