package dev.systally.collector.report;

/** Builds markup from fixed templates, in which every value is escaped. */
final class Html {
    private final StringBuilder out = new StringBuilder();

    /** Appends the template with each {@code {}} replaced by the next value, as text. */
    Html add(String template, Object... values) {
        int from = 0;
        for (Object value : values) {
            int hole = template.indexOf("{}", from);
            out.append(template, from, hole);
            escape(Printable.of(value.toString()));
            from = hole + 2;
        }
        out.append(template, from, template.length());
        return this;
    }

    /** Appends sentences in which code stands between backticks. */
    Html prose(String text) {
        String[] parts = text.split("`", -1);
        for (int i = 0; i < parts.length; i++) {
            add(i % 2 == 0 ? "{}" : "<code>{}</code>", parts[i]);
        }
        return this;
    }

    /** A part of a whole as a CSS percentage, without its sign. */
    static double share(double part, double whole) {
        return whole <= 0 ? 0 : Math.rint(1000 * Math.min(1, Math.max(0, part / whole))) / 10;
    }

    private void escape(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if ("&<>\"'".indexOf(c) >= 0) {
                out.append("&#").append((int) c).append(';');
            } else {
                out.append(c);
            }
        }
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
