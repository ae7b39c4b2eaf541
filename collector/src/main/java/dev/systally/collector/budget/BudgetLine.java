package dev.systally.collector.budget;

import dev.systally.collector.model.RouteId;
import dev.systally.collector.report.BadInputException;
import dev.systally.collector.report.Printable;
import dev.systally.collector.term.HttpMethods;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one line of a budget: {@code [METHOD] ROUTE [NUMBER] [MEASURE=NUMBER ...] [# comment]}. */
final class BudgetLine {
    private static final String EXAMPLE = "A line looks like: GET /orders/{id} exchanges=3 writes=10";
    /** The commonest of strace's names that Systally folds into another. */
    private static final Map<String, String> FOLDED = Map.of(
            "openat", "open",
            "fstat", "stat",
            "statx", "stat",
            "newfstatat", "stat",
            "lseek", "seek",
            "fdatasync", "fsync",
            "pread64", "pread",
            "pwrite64", "pwrite",
            "sendto", "send",
            "recvfrom", "recv");

    private static final String SEPARATORS = " ,;:=<\u2264\"";
    /** A peer's label has colons of its own. */
    private static final Pattern WORD = Pattern.compile(
            "(?i)" + Measure.WITH_PEER + "[^ ,;=<\u2264\"]*[^" + SEPARATORS + "]|[^" + SEPARATORS + "]+");

    private static final Pattern NUMBER = Pattern.compile("\\d{1,12}(\\.\\d{0,12})?|\\.\\d{1,12}");
    private static final Pattern COMMA_IN_NUMBER = Pattern.compile("\\d{1,12},\\d{1,12}");

    private final String text;
    private final int number;
    private final Set<String> syscalls;
    private int at;

    private BudgetLine(String text, int number, Set<String> syscalls) {
        this.text = text;
        this.number = number;
        this.syscalls = syscalls;
    }

    /** The line's limits; none for a blank line or a comment. */
    static List<Limit> parse(String text, int number, Set<String> syscalls, boolean ofTest) throws BadInputException {
        return new BudgetLine(text, number, syscalls).limits(ofTest);
    }

    /** The route as a line must spell it. */
    static String spell(RouteId route) {
        String template = Budget.asTyped(route.template());
        boolean plain = template.matches("[\\w/*][\\w/*{}.#$-]*");
        String spelt = plain ? template : '"' + template.replace("\"", "\"\"") + '"';
        return route.method().isEmpty() ? spelt : Printable.of(route.method()) + " " + spelt;
    }

    private List<Limit> limits(boolean ofTest) throws BadInputException {
        skip(" ,;");
        if (at == text.length() || text.startsWith("#", at) || text.startsWith("\"#", at)) {
            return List.of();
        }
        RouteId route = ofTest && startsWithALimit() ? Budget.TEST : route();
        String rest = text.substring(at).split("#", 2)[0];
        Matcher comma = COMMA_IN_NUMBER.matcher(rest);
        if (comma.find()) {
            throw bad(comma.group() + " could mean several things. Write numbers as 1000 or 3.5");
        }
        List<Limit> limits = new ArrayList<>();
        Measure measure = null;
        for (Matcher words = WORD.matcher(rest); words.find(); ) {
            String word = words.group();
            if (NUMBER.matcher(word).matches()) {
                if (measure == null && !limits.isEmpty()) {
                    throw bad(word + " follows another limit. Name its syscall, as in write=" + word);
                }
                limits.add(new Limit(route, measure == null ? Measure.ALL : measure, Double.parseDouble(word), number));
                measure = null;
            } else if (measure == null) {
                measure = measure(word);
            } else {
                throw bad("the limit for " + shown(measure) + " must be a number, 0 or more, not " + quoted(word));
            }
        }
        if (measure != null || limits.isEmpty()) {
            throw bad((measure == null ? quoted(route.toString()) : shown(measure)) + " has no limit. " + EXAMPLE);
        }
        return limits;
    }

    /** A misspelt measure is told from a route by the equals sign that follows it. */
    private boolean startsWithALimit() {
        Matcher first = WORD.matcher(text);
        return first.find(at)
                && (NUMBER.matcher(first.group()).matches()
                        || Measure.named(first.group().toLowerCase(Locale.ROOT), syscalls)
                                .isPresent()
                        || text.substring(at).matches("\\w+ *=.*"));
    }

    private RouteId route() throws BadInputException {
        String first = word();
        // A spreadsheet puts the method and the route in one pair of quotes.
        String[] parts = first.split(" +", 2);
        String method = parts[0].toUpperCase(Locale.ROOT);
        String template = first;
        if (!method.isEmpty() && HttpMethods.ALL.contains(method)) {
            skip(parts.length == 1 ? " ,;" : "");
            template = parts.length == 1 ? word() : parts[1];
        } else {
            method = "";
        }
        if (template.equalsIgnoreCase(RouteId.BACKGROUND.template())
                || template.equalsIgnoreCase(RouteId.JVM.template())
                || template.equalsIgnoreCase(RouteId.AGENT.template())) {
            throw bad(template + " has no requests, so it cannot have a budget");
        }
        if (template.isEmpty() || NUMBER.matcher(template).matches()) {
            throw bad("the route is missing. " + EXAMPLE);
        }
        return new RouteId(method, template);
    }

    /** A word in quotes, or up to a separator. Those between braces are a template's own: {@code {id:\d{1,3}}}. */
    private String word() throws BadInputException {
        if (text.startsWith("\"", at)) {
            return quotedWord();
        }
        int start = at;
        for (int depth = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            depth += c == '{' ? 1 : c == '}' && depth > 0 ? -1 : 0;
            boolean colonInside = c == ':' && at + 1 < text.length() && text.charAt(at + 1) != ' ';
            if (c == ' ' || (depth == 0 && SEPARATORS.indexOf(c) >= 0 && !colonInside)) {
                break;
            }
        }
        return text.substring(start, at);
    }

    private String quotedWord() throws BadInputException {
        StringBuilder word = new StringBuilder();
        for (at++; at < text.length(); at++) {
            if (text.charAt(at) == '"' && !text.startsWith("\"", ++at)) {
                return word.toString().strip();
            }
            word.append(text.charAt(at));
        }
        throw bad("a quote is not closed");
    }

    private Measure measure(String word) throws BadInputException {
        String name = word.toLowerCase(Locale.ROOT);
        Optional<Measure> known = Measure.named(name, syscalls);
        if (known.isPresent()) {
            return known.get();
        }
        if (FOLDED.containsKey(name)) {
            throw bad(name + " is counted as " + FOLDED.get(name) + ". Limit that instead");
        }
        throw bad(
                quoted(word)
                        + " is neither a number, 0 or more, nor a syscall that Systally counts, nor one of writes, opens, lookups, syncs, exchanges and exchanges@PORT");
    }

    private void skip(String characters) {
        while (at < text.length() && characters.indexOf(text.charAt(at)) >= 0) {
            at++;
        }
    }

    private static String shown(Measure measure) {
        return Printable.shortened(measure.toString(), 60);
    }

    private static String quoted(String word) {
        return "'" + Printable.shortened(word, 60) + "'";
    }

    private BadInputException bad(String cause) {
        return new BadInputException("line " + number + ": " + cause);
    }
}
