package dev.systally.collector.budget;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.glaforge.i18n.io.CharsetToolkit;
import dev.systally.collector.finding.Figures;
import dev.systally.collector.report.BadInputException;
import dev.systally.collector.report.Printable;
import dev.systally.collector.report.Report;
import dev.systally.collector.report.RouteRow;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The most syscalls that routes may make per request. */
public final class Budget {
    private static final int MOST_BYTES = 1 << 20;
    private static final int MOST_LINE_LENGTH = 2000;
    private static final int MOST_LIMITS = 10_000;
    private static final Pattern BLANK = Pattern.compile("[\\h\\f]");
    /** UTF-16 with no byte order mark has a NUL beside each letter. */
    private static final Pattern INVISIBLE = Pattern.compile("[\\x00\\uFEFF\\u200B\\x1A]");

    private static final Pattern CURLY_QUOTE = Pattern.compile("[\\u201C\\u201D]");

    // The room that a written budget leaves for the calls that vary from run to run, such as selector wake-ups.
    private static final double HEADROOM = 1.2;
    private static final int LEAST_HEADROOM = 2;

    private final List<Limit> limits;

    private Budget(List<Limit> limits) {
        this.limits = List.copyOf(limits);
    }

    /**
     * Reads a budget, in whichever encoding an editor saved it.
     *
     * @param syscalls every name that can be limited: a misspelt one would never be exceeded
     */
    public static Budget read(InputStream in, Set<String> syscalls) throws IOException, BadInputException {
        List<Limit> limits = new ArrayList<>();
        Map<List<Object>, Limit> seen = new HashMap<>();
        int number = 0;
        for (String line : text(in).split("\r\n|[\r\n]", -1)) {
            number++;
            if (line.length() > MOST_LINE_LENGTH) {
                throw new BadInputException("line " + number + " is longer than " + MOST_LINE_LENGTH + " characters");
            }
            for (Limit limit : BudgetLine.parse(line, number, syscalls)) {
                Limit earlier = seen.putIfAbsent(List.of(limit.route(), limit.syscall()), limit);
                if (earlier == null) {
                    limits.add(limit);
                } else if (earlier.most() != limit.most()) {
                    throw new BadInputException("line " + number + ": line " + earlier.line() + " gives "
                            + Printable.shortened(limit.route().toString(), 60) + " another limit for "
                            + limit.syscall());
                }
            }
        }
        if (limits.isEmpty() || limits.size() > MOST_LIMITS) {
            throw new BadInputException(
                    limits.isEmpty() ? "it has no limits" : "it has more than " + MOST_LIMITS + " limits");
        }
        return new Budget(limits);
    }

    /** The text of a budget that the report meets with some room to spare; empty if no route had a request. */
    public static Optional<String> textFor(Report report) {
        List<RouteRow> rows = report.routes().stream()
                .filter(Budget::isOrdinary)
                .sorted(Comparator.comparing((RouteRow row) -> row.route().template())
                        .thenComparing(row -> row.route().method()))
                .collect(Collectors.toList());
        int width = rows.stream()
                .mapToInt(row -> BudgetLine.spell(row.route()).length())
                .max()
                .orElse(0);
        StringBuilder text = new StringBuilder(
                "# The most syscalls per request, on average. To limit one syscall, add write=3 or the like.\n");
        for (RouteRow row : rows) {
            double measured = row.each(row.budgetedSyscalls());
            String route = BudgetLine.spell(row.route());
            String most = Long.toString((long) Math.ceil(Math.max(measured * HEADROOM, measured + LEAST_HEADROOM)));
            text.append(route)
                    .append(" ".repeat(width - route.length() + Math.max(1, 7 - most.length())))
                    .append(most)
                    .append("  # measured ")
                    .append(Figures.number(measured))
                    .append('\n');
        }
        return rows.isEmpty() ? Optional.empty() : Optional.of(text.toString());
    }

    /** Whether it is a route with requests, and not a catch-all such as {@code (unmatched)}. */
    static boolean isOrdinary(RouteRow row) {
        return row.requests() > 0 && !row.route().template().startsWith("(");
    }

    List<Limit> limits() {
        return limits;
    }

    private static String text(InputStream in) throws IOException, BadInputException {
        byte[] bytes = in.readNBytes(MOST_BYTES + 1);
        if (bytes.length > MOST_BYTES) {
            throw new BadInputException("it is larger than 1 MiB");
        }
        // It does not look at the last six bytes of what it is given.
        Charset charset = new CharsetToolkit(Arrays.copyOf(bytes, bytes.length + 6), ISO_8859_1).guessEncoding();
        String saved = new String(bytes, charset);
        if (saved.contains("\0\0")) {
            throw new BadInputException("it is not text");
        }
        String text = INVISIBLE.matcher(saved).replaceAll("");
        if (text.stripLeading().startsWith("{") || text.stripLeading().startsWith("[")) {
            throw new BadInputException("it looks like JSON, and a budget has lines such as: GET /orders/{id} 10");
        }
        return plain(text);
    }

    /** A template as it reads after a trip through the report, an editor and this parser. */
    static String asTyped(String template) {
        return plain(Printable.of(template)).strip();
    }

    private static String plain(String text) {
        return CURLY_QUOTE.matcher(BLANK.matcher(text).replaceAll(" ")).replaceAll("\"");
    }
}
