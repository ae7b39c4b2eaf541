package dev.systally.collector.finding;

import java.util.Locale;

/** Numbers as people read them: in ASCII, the same in every locale, and no more precise than is useful. */
public final class Figures {
    private static final String[] BYTE_UNITS = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};

    private Figures() {}

    /** {@code 0.02}, {@code 3.3}, {@code 42.5}, {@code 203} or {@code 1,088,890}. */
    public static String number(double value) {
        if (value >= 99.95 || value == Math.rint(value)) {
            return String.format(Locale.ROOT, "%,.0f", value);
        }
        if (value < 0.005) {
            return "<0.01";
        }
        String text = String.format(Locale.ROOT, value < 0.095 ? "%.2f" : "%.1f", value);
        return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
    }

    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** {@code 1 write} or {@code 2.5 writes}. */
    public static String counted(double value, String singular) {
        String number = number(value);
        return number + " " + singular + (number.equals("1") ? "" : singular.endsWith("s") ? "es" : "s");
    }

    public static String bytes(long bytes) {
        double value = (double) bytes;
        int unit = 0;
        while (value >= 1024) {
            value /= 1024;
            unit++;
        }
        return number(value) + " " + BYTE_UNITS[unit];
    }

    public static String nanos(double nanos) {
        if (nanos < 999_500) {
            return rough(nanos / 1e3) + " us";
        }
        return nanos < 999_500_000 ? rough(nanos / 1e6) + " ms" : seconds(nanos / 1e9);
    }

    public static String seconds(double seconds) {
        if (seconds < 120) {
            return rough(seconds) + " s";
        }
        if (seconds < 2 * 3600) {
            return rough(seconds / 60) + " min";
        }
        return seconds < 48 * 3600 ? rough(seconds / 3600) + " h" : rough(seconds / 86_400) + " days";
    }

    /** Says {@code 100%} and {@code 0%} only when they are exact. */
    public static String percent(double part, double whole) {
        long percent = Math.round(100 * part / Math.max(Double.MIN_NORMAL, whole));
        if (percent == 100 && part < whole) {
            return ">99%";
        }
        return percent == 0 && part > 0 ? "<1%" : percent + "%";
    }

    private static String rough(double value) {
        return number(value < 10 ? value : Math.rint(value));
    }
}
