package dev.systally.collector.export;

import dev.systally.collector.model.Buckets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The rows of one metric, admitted first come, first served. A counter's row is never given up, so what was once
 * folded into {@code (other)} stays there and no counter goes backwards.
 */
final class Family {
    private static final String OTHER = "(other)";
    private static final int DEFAULT_ROUTES = 200;
    private static final int LONGEST_VALUE = 256;

    private final Metric metric;
    private int mostRows;
    private int mostNamedRows;
    private final Map<List<String>, Row> rows = new LinkedHashMap<>();

    Family(Metric metric, int mostRoutes) {
        this.metric = metric;
        makeRoomFor(mostRoutes);
    }

    /** Gives more rows. Those that are there keep what they have, so scrapes must bring only what has come since. */
    void widen(int mostRoutes) {
        rows.values().forEach(Row::keep);
        makeRoomFor(mostRoutes);
    }

    private void makeRoomFor(int mostRoutes) {
        Buckets buckets = metric.buckets();
        int share = metric.mostSeries() / (buckets == null ? 1 : buckets.size() + 2);
        boolean perRoute = metric.labels().contains("route") && !metric.isGauge();
        this.mostRows = perRoute ? (int) ((long) share * Math.max(DEFAULT_ROUTES, mostRoutes) / DEFAULT_ROUTES) : share;
        // Folded rows keep their closed labels, such as the syscall, and need room of their own for that.
        this.mostNamedRows = mostRows - 1 - (metric.isPartlyOpen() ? share / 10 : 0);
    }

    /** The row that counts for these label values. */
    Row row(String... values) {
        // Values that are a row's already need no second look.
        Row known = rows.get(Arrays.asList(values));
        if (known != null) {
            return known;
        }
        for (int i = 0; i < values.length; i++) {
            values[i] = asText(values[i]);
        }
        List<String> named = List.of(values);
        Row row = rows.get(named);
        if (row != null) {
            return row;
        }
        if (rows.size() < mostNamedRows) {
            return admit(named);
        }
        List<String> folded = fold(named, false);
        return admit(rows.containsKey(folded) || rows.size() < mostRows - 1 ? folded : fold(named, true));
    }

    private Row admit(List<String> values) {
        Row row = rows.get(values);
        if (row == null) {
            row = new Row(metric, values);
            rows.put(values, row);
        }
        return row;
    }

    private List<String> fold(List<String> values, boolean everyLabel) {
        List<String> folded = new ArrayList<>(values.size());
        for (int i = 0; i < values.size(); i++) {
            String label = metric.labels().get(i);
            folded.add(label.equals("method") ? "" : everyLabel || Metric.isOpen(label) ? OTHER : values.get(i));
        }
        return folded;
    }

    void begin() {
        if (metric.isGauge()) {
            rows.clear();
        }
        for (Row row : rows.values()) {
            row.begin();
        }
    }

    List<Reading> publish() {
        List<Reading> readings = new ArrayList<>(rows.size());
        for (Row row : rows.values()) {
            readings.add(row.publish());
        }
        return readings;
    }

    /**
     * The format escapes quotes, backslashes and newlines. Other control characters would reach a terminal, and lone
     * surrogates would all be encoded alike, giving two series one name: both are spelt out.
     */
    private static String asText(String value) {
        int plain = 0;
        while (plain < value.length() && isPlain(value.charAt(plain))) {
            plain++;
        }
        if (plain == value.length() && plain <= LONGEST_VALUE) {
            return value;
        }
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < value.length(); ) {
            int point = value.codePointAt(i);
            i += Character.charCount(point);
            if (Character.isSupplementaryCodePoint(point) || isPlain((char) point)) {
                text.appendCodePoint(point);
            } else {
                text.append("\\u").append(Integer.toHexString(0x10000 | point), 1, 5);
            }
        }
        if (text.length() > LONGEST_VALUE) {
            int end = LONGEST_VALUE - 3;
            text.setLength(Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end);
            text.append("...");
        }
        return text.toString();
    }

    private static boolean isPlain(char c) {
        return (c >= ' ' && c < 0x7F) || c == '\n' || (c > 0x9F && !Character.isSurrogate(c));
    }
}
