package dev.systally.collector.budget;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.glaforge.i18n.io.CharsetToolkit;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.report.BadInputException;
import dev.systally.collector.report.Printable;
import dev.systally.collector.report.Report;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The most syscalls and exchanges that routes may have per request. */
public final class Budget {
    /** Stands for a test as a whole. */
    public static final RouteId TEST = new RouteId("", "(test)");

    private static final int MOST_BYTES = 1 << 20;
    private static final int MOST_LINE_LENGTH = 2000;
    private static final int MOST_LIMITS = 100_000;
    private static final Pattern BLANK = Pattern.compile("[\\h\\f]");
    /** UTF-16 with no byte order mark has a NUL beside each letter. */
    private static final Pattern INVISIBLE = Pattern.compile("[\\x00\\uFEFF\\u200B\\x1A]");

    private static final Pattern CURLY_QUOTE = Pattern.compile("[\\u201C\\u201D]");

    private final Map<List<Object>, Limit> limits = new LinkedHashMap<>();

    private Budget() {}

    /**
     * Reads a budget, in whichever encoding an editor saved it.
     *
     * @param syscalls every name that can be limited: a misspelt one would never be exceeded
     */
    public static Budget read(InputStream in, Set<String> syscalls) throws IOException, BadInputException {
        return parse(text(in), syscalls, false);
    }

    /** The lines that a test gives. One with no route is for {@link #TEST}. */
    public static Budget ofTest(List<String> lines, Set<String> syscalls) throws BadInputException {
        return parse(plain(String.join("\n", lines)), syscalls, true);
    }

    private static Budget parse(String text, Set<String> syscalls, boolean ofTest) throws BadInputException {
        Budget budget = new Budget();
        int number = 0;
        for (String line : text.split("\r\n|[\r\n]", -1)) {
            number++;
            if (line.length() > MOST_LINE_LENGTH) {
                throw new BadInputException("line " + number + " is longer than " + MOST_LINE_LENGTH + " characters");
            }
            for (Limit limit : BudgetLine.parse(line, number, syscalls, ofTest)) {
                Limit earlier = budget.limits.putIfAbsent(List.of(limit.route(), limit.measure()), limit);
                if (earlier != null && earlier.most() != limit.most()) {
                    throw new BadInputException("line " + number + ": line " + earlier.line() + " gives "
                            + Printable.shortened(limit.route().toString(), 60) + " another limit for "
                            + Printable.shortened(limit.measure().toString(), 60));
                }
            }
        }
        if (budget.limits.isEmpty() || budget.limits.size() > MOST_LIMITS) {
            throw new BadInputException(
                    budget.limits.isEmpty() ? "it has no limits" : "it has more than " + MOST_LIMITS + " limits");
        }
        return budget;
    }

    Collection<Limit> limits() {
        return limits.values();
    }

    boolean has(RouteId route, Measure measure) {
        return limits.containsKey(List.of(route, measure));
    }

    /** A stored report of the first release has none, which is not to say that there were none. */
    static boolean countsExchanges(Report report) {
        return !report.snapshot().version().startsWith("0.1.")
                || !report.snapshot().exchanges().isEmpty();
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
