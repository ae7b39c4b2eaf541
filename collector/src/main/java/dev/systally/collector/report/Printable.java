package dev.systally.collector.report;

import java.util.Locale;

/** Keeps text from the application as text: what would steer a terminal or reorder a line is spelt out instead. */
public final class Printable {
    private Printable() {}

    public static String of(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        text.codePoints().forEach(point -> {
            if (isVisible(point)) {
                shown.appendCodePoint(point);
            } else {
                for (char unit : Character.toChars(point)) {
                    shown.append(String.format(Locale.ROOT, "\\u%04x", (int) unit));
                }
            }
        });
        return shown.toString();
    }

    /** Printable, and cut in the middle if it is longer than {@code most}: paths differ most at their ends. */
    public static String shortened(String text, int most) {
        String shown = of(text);
        int length = shown.codePointCount(0, shown.length());
        if (length <= most) {
            return shown;
        }
        int head = (most - 3) / 3;
        return shown.substring(0, shown.offsetByCodePoints(0, head)) + "..."
                + shown.substring(shown.offsetByCodePoints(0, length - (most - 3 - head)));
    }

    private static boolean isVisible(int point) {
        int type = Character.getType(point);
        return type != Character.CONTROL
                && type != Character.FORMAT
                && type != Character.SURROGATE
                && type != Character.LINE_SEPARATOR
                && type != Character.PARAGRAPH_SEPARATOR;
    }
}
