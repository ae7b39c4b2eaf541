package dev.systally.weave;

import dev.systally.collector.term.Kind;
import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.hook.CountingRule;
import dev.systally.runtime.hook.Effects;
import dev.systally.runtime.hook.NativeMethod;
import dev.systally.runtime.hook.NativeMethod.Subject;
import dev.systally.runtime.hook.ReturnStyle;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table of natives, read from text. The JDK's table, natives.txt, describes the format. */
public final class NativeTable {
    private static final List<String> OPERANDS = List.of("fd", "object", "at", "size", "flags");
    private static final Map<String, Kind> KINDS = byLabel(Kind.values());
    private static final Map<String, ReturnStyle> RETURNS = byLabel(ReturnStyle.values());
    private static final Map<String, CountingRule> RULES = byLabel(CountingRule.values());
    private static final Map<String, Syscall> SYSCALLS = syscallsByLabel();

    private final Map<String, List<AroundNative>> rowsByOwner = new HashMap<>();
    private final Map<String, String> standIns = new HashMap<>();
    private final Map<String, String> calledAs = new HashMap<>();
    private final Set<String> callers = new HashSet<>();
    private final List<String> callerPrefixes = new ArrayList<>();
    private final int jdk = Runtime.version().feature();

    private String owner = "";
    private Kind kind = Kind.OTHER;
    private boolean silent;
    private List<AroundNative> rows = new ArrayList<>();

    private NativeTable() {}

    /** Reads natives.txt in the package of a class, and registers its rows with the hooks. */
    public static NativeTable beside(Class<?> probe) throws IOException {
        String text;
        try (InputStream in = probe.getResourceAsStream("natives.txt")) {
            text = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        }
        return parse(text);
    }

    public static NativeTable parse(String text) {
        NativeTable table = new NativeTable();
        for (String line : split(text, '\n')) {
            if (!line.startsWith("#")) {
                table.read(split(line, ' '));
            }
        }
        return table;
    }

    private void read(List<String> words) {
        String first = words.get(0);
        if (first.equals("class")) {
            owner = words.get(1);
            kind = constant(KINDS, words.get(2));
            silent = false;
            rows = new ArrayList<>();
            rowsByOwner.put(owner, rows);
        } else if (first.equals("also")) {
            for (String alias : words.subList(1, words.size())) {
                rowsByOwner.put(alias, rows);
            }
        } else if (first.equals("declared")) {
            calledAs.put(words.get(1), owner);
        } else if (first.equals("silent")) {
            silent = true;
        } else if (first.equals("replaces")) {
            for (String replaced : words.subList(1, words.size())) {
                standIns.put(replaced, owner);
            }
        } else if (first.equals("callers")) {
            for (String caller : words.subList(1, words.size())) {
                if (caller.endsWith("*")) {
                    callerPrefixes.add(caller.substring(0, caller.length() - 1));
                } else {
                    callers.add(caller);
                }
            }
        } else if (isForThisJdk(words.get(1))) {
            readRow(words);
        }
    }

    private boolean isForThisJdk(String range) {
        if (range.startsWith("-")) {
            return jdk <= Integer.parseInt(range.substring(1));
        }
        return range.equals("*") || jdk >= Integer.parseInt(range.substring(0, range.length() - 1));
    }

    private void readRow(List<String> words) {
        boolean answerable = words.get(2).endsWith("!");
        CountingRule rule =
                constant(RULES, words.get(2).substring(0, words.get(2).length() - (answerable ? 1 : 0)));
        ReturnStyle returns = words.get(3).equals("-") ? ReturnStyle.VALUE : constant(RETURNS, words.get(3));
        List<String> names = words.get(4).equals("-") ? List.of() : split(words.get(4), '+');
        Syscall[] syscalls = new Syscall[names.size()];
        for (int i = 0; i < syscalls.length; i++) {
            syscalls[i] = constant(SYSCALLS, names.get(i));
        }
        @Nullable String[] operands = new String[OPERANDS.size()];
        Subject subject = Subject.NONE;
        boolean takesArray = false;
        boolean statesEffects = words.size() > 5 && words.get(5).indexOf('=') < 0;
        int effects = statesEffects ? effects(words.get(5)) : Effects.UNSTATED;
        for (int i = statesEffects ? 6 : 5; i < words.size(); i++) {
            String word = words.get(i);
            String name = word.substring(0, word.indexOf('='));
            subject = name.equals("fd") ? Subject.DESCRIPTOR : name.equals("path") ? Subject.PATH : subject;
            takesArray |= name.equals("array");
            int index = name.equals("path") ? 0 : name.equals("array") ? 1 : OPERANDS.indexOf(name);
            operands[index] = word.substring(name.length() + 1);
        }
        int traits = (answerable ? NativeMethod.ANSWERABLE : 0)
                | (takesArray ? NativeMethod.TAKES_ARRAY : 0)
                | (silent || subject == Subject.PATH ? NativeMethod.SILENT : 0);
        for (String wanted : split(words.get(0), '|')) {
            NativeMethod method = new NativeMethod(owner, rule, subject, syscalls, returns, kind, effects, traits);
            rows.add(new AroundNative(wanted, method.register(owner + '.' + wanted), answerable, operands));
        }
    }

    private static int effects(String names) {
        int effects = Effects.NONE;
        for (String name : split(names, '+')) {
            effects |= Effects.named(name);
        }
        return effects;
    }

    // Enum.valueOf would start up reflection, and String.split regular expressions.
    private static Map<String, Syscall> syscallsByLabel() {
        Map<String, Syscall> named = new HashMap<>();
        for (Syscall syscall : Syscall.ofHooks()) {
            named.put(syscall.label(), syscall);
        }
        return named;
    }

    private static <E extends Enum<E>> Map<String, E> byLabel(E[] constants) {
        Map<String, E> named = new HashMap<>();
        for (E constant : constants) {
            named.put(constant.name().toLowerCase(Locale.ROOT), constant);
        }
        return named;
    }

    private static <E> E constant(Map<String, E> constants, String label) {
        E constant = constants.get(label);
        if (constant == null) {
            throw new IllegalArgumentException(label + " is not one of " + constants.keySet());
        }
        return constant;
    }

    private static List<String> split(String text, char separator) {
        List<String> pieces = new ArrayList<>();
        for (int start = 0; start < text.length(); ) {
            int end = text.indexOf(separator, start);
            end = end < 0 ? text.length() : end;
            if (end > start) {
                pieces.add(text.substring(start, end));
            }
            start = end + 1;
        }
        return pieces;
    }

    /** For a JVM that may refuse to give a native a body, or a system whose natives the stand-ins do not match. */
    public void dropStandIns() {
        standIns.clear();
    }

    /** The class that stands in for the public natives of this one, if any does. */
    @Nullable
    String standInsOf(String className) {
        return standIns.get(className);
    }

    /** Whether a native of this name is hooked on this JDK, at its call sites or through a stand-in. */
    public boolean hasRow(String className, String name) {
        for (AroundNative row : rowsByOwner.getOrDefault(className, List.of())) {
            if (row.name.equals(name) || row.name.startsWith(name + '(')) {
                return true;
            }
        }
        String other = standIns.getOrDefault(className, calledAs.get(className));
        return other != null && hasRow(other, name);
    }

    boolean hasOwner(String className) {
        return rowsByOwner.containsKey(className);
    }

    @Nullable
    Around find(String className, String name, String descriptor, String shading) {
        for (AroundNative row : rowsByOwner.getOrDefault(className, List.of())) {
            if (ClassOutline.isNamed(row.name, name, descriptor, shading)) {
                return row;
            }
        }
        return null;
    }

    /** Whether the table says that this class may hold call sites. */
    public boolean namesCaller(String className) {
        for (String prefix : callerPrefixes) {
            if (className.startsWith(prefix)) {
                return true;
            }
        }
        return callers.contains(className) || hasOwner(className);
    }
}
