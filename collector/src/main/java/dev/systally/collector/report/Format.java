package dev.systally.collector.report;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Locale;

/** The three forms of a report. */
public enum Format {
    TEXT,
    JSON,
    HTML;

    /** By a file name's ending, in any letter case; text for every other destination. */
    public static Format of(String destination) {
        String name = destination.toLowerCase(Locale.ROOT);
        if (name.endsWith(".json")) {
            return JSON;
        }
        return name.endsWith(".html") ? HTML : TEXT;
    }

    /** Before and after, as a page or else as text. */
    public String compare(Report before, Report after) {
        return this == HTML ? HtmlReport.comparison(before, after) : Comparison.render(before, after);
    }

    public String render(Report report) {
        if (this == JSON) {
            StringWriter json = new StringWriter();
            try {
                JsonWriter.write(report, json);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return json.toString();
        }
        return this == HTML ? HtmlReport.saved(report) : TextReport.render(report);
    }
}
