package dev.systally.collector.report;

import java.util.ArrayList;
import java.util.List;

/** Plain text for a terminal of 100 columns. Everything that goes in is made printable. */
public final class Text {
    static final int WIDTH = 100;

    private static final String GAP = "  ";
    private static final int NARROWEST = 12;

    private final StringBuilder out = new StringBuilder();

    public Text blank() {
        out.append('\n');
        return this;
    }

    public Text paragraph(String words) {
        return labelled("", words);
    }

    /** Words after a label, wrapped beneath themselves. A word is never broken, so that it can be copied. */
    public Text labelled(String label, String words) {
        String lead = Printable.of(label);
        StringBuilder line = new StringBuilder(lead);
        for (String word : Printable.of(words).split(" ", -1)) {
            if (line.length() > lead.length() && line.length() + 1 + word.length() > WIDTH) {
                out.append(line).append('\n');
                line = new StringBuilder(" ".repeat(lead.length()));
            }
            line.append(line.length() > lead.length() ? " " : "").append(word);
        }
        out.append(line.toString().stripTrailing()).append('\n');
        return this;
    }

    /**
     * A table whose first row is its heading. The first column is shortened to fit, and a last column of words wraps.
     *
     * @param alignment a letter for each column: {@code l} for left, {@code r} for right
     */
    public Text table(String alignment, List<List<String>> rows) {
        int last = alignment.length() - 1;
        boolean wraps = alignment.endsWith("l");
        int[] widths = new int[alignment.length()];
        for (List<String> row : rows) {
            for (int i = 0; i <= last; i++) {
                widths[i] = Math.max(widths[i], Printable.of(row.get(i)).length());
            }
        }
        int others = wraps ? Math.min(widths[last], WIDTH / 3) : widths[last];
        for (int i = 1; i < last; i++) {
            others += widths[i];
        }
        widths[0] = Math.min(widths[0], Math.max(NARROWEST, WIDTH - others - last * GAP.length()));
        for (List<String> row : rows) {
            List<String> cells = new ArrayList<>();
            for (int i = 0; i <= (wraps ? last - 1 : last); i++) {
                String cell = Printable.shortened(row.get(i), widths[i]);
                String padding = " ".repeat(Math.max(0, widths[i] - cell.length()));
                cells.add(alignment.charAt(i) == 'r' ? padding + cell : cell + padding);
            }
            labelled(String.join(GAP, cells) + GAP, wraps ? row.get(last) : "");
        }
        return this;
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
