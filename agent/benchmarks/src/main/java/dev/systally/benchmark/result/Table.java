package dev.systally.benchmark.result;

import java.util.ArrayList;
import java.util.List;

/** A Markdown table under a heading and a note on how it was measured. The first column names the row. */
public final class Table {
    private final String title;
    private final String method;
    private final List<String> columns;
    private final List<List<String>> rows = new ArrayList<>();

    public Table(String title, String method, String... columns) {
        this.title = title;
        this.method = method;
        this.columns = List.of(columns);
    }

    public void row(String... cells) {
        if (cells.length != columns.size()) {
            throw new IllegalArgumentException(List.of(cells) + " does not fit the columns " + columns);
        }
        rows.add(List.of(cells));
    }

    public String markdown() {
        StringBuilder text = new StringBuilder("### " + title + "\n\n" + method + "\n\n");
        text.append(line(columns))
                .append("|---|")
                .append("--:|".repeat(columns.size() - 1))
                .append('\n');
        rows.forEach(row -> text.append(line(row)));
        return text.toString();
    }

    private static String line(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }
}
