package dev.systally.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** A name and a value as a user wrote them, not yet checked. */
final class Setting {
    private static final int LONGEST_QUOTE = 120;

    final String name;
    /** Null if there was no equals sign. */
    final @Nullable String value;
    /** Where it was written, to follow it in a message; empty where the name tells. */
    final String place;

    final @Nullable Option option;

    Setting(String name, @Nullable String value, String place) {
        this.name = clean(name);
        this.value = value == null ? null : clean(value);
        this.place = place;
        this.option = Option.named(this.name);
    }

    /** Reads {@code port=9000,batch=logs+files}. */
    static List<Setting> ofArguments(@Nullable String arguments) {
        List<Setting> settings = new ArrayList<>();
        if (arguments == null) {
            return settings;
        }
        for (String piece : clean(arguments).split(",", -1)) {
            if (clean(piece).isEmpty()) {
                continue;
            }
            int equals = piece.indexOf('=');
            int last = settings.size() - 1;
            Setting setting = equals < 0
                    ? new Setting(piece, null, "")
                    : new Setting(piece.substring(0, equals), piece.substring(equals + 1), "");
            if (last >= 0 && settings.get(last).goesOnIn(setting)) {
                Setting before = settings.get(last);
                settings.set(last, new Setting(before.name, before.value + "," + piece, ""));
            } else {
                settings.add(setting);
            }
        }
        return settings;
    }

    static List<Setting> ofProperties(Properties properties) {
        List<Setting> settings = new ArrayList<>();
        for (String name : properties.stringPropertyNames()) {
            if (name.startsWith("systally.")) {
                addIfOurs(settings, new Setting(name, properties.getProperty(name, ""), ""));
            }
        }
        return settings;
    }

    static List<Setting> ofEnvironment(Map<String, String> environment) {
        List<Setting> settings = new ArrayList<>();
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            // Kubernetes sets SYSTALLY_PORT=tcp://... in every pod beside a service named systally.
            if (variable.getKey().startsWith("SYSTALLY_")
                    && !variable.getValue().startsWith("tcp://")) {
                addIfOurs(settings, new Setting(variable.getKey(), variable.getValue(), ""));
            }
        }
        return settings;
    }

    // People keep names of their own here, such as SYSTALLY_VERSION, so only a near miss counts as a mistake.
    private static void addIfOurs(List<Setting> settings, Setting setting) {
        if (setting.option != null || Spelling.isNearAnOption(setting.name)) {
            settings.add(setting);
        }
    }

    /** "batch=logs,files" is one wrong value, not a right one and an unknown option. So is a password with a comma. */
    private boolean goesOnIn(Setting next) {
        if (isSecret()) {
            return next.option == null && !Spelling.isNearAnOption(next.name);
        }
        boolean takesSeveral = option != null && (option.type().isList() || option == Option.BATCH);
        return takesSeveral && value != null && next.value == null;
    }

    /** Whether it is, or was meant to be, a URL or a header. */
    private boolean isSecret() {
        if (option != null) {
            return option == Option.OTLP;
        }
        String all = Option.normalize(name + "=" + value);
        return all.contains("//") || all.contains("otlp") || all.contains("otel") || all.contains("header");
    }

    /** As a message may repeat it. */
    String shown() {
        if (!isSecret()) {
            return printable(name) + (value == null ? "" : "=" + printable(value));
        }
        String word = name.split("[^\\w.-]", 2)[0];
        return printable(word) + (value == null && word.equals(name) ? "" : "=...");
    }

    /** Drops surrounding spaces of every kind, and a pair of quotes that a shell would have dropped. */
    static String clean(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isBlank(text.charAt(start))) {
            start++;
        }
        while (end > start && isBlank(text.charAt(end - 1))) {
            end--;
        }
        if (end - start >= 2) {
            char first = text.charAt(start);
            if ((first == '"' || first == '\'') && text.indexOf(first, start + 1) == end - 1) {
                return text.substring(start + 1, end - 1).trim();
            }
        }
        return text.substring(start, end);
    }

    private static boolean isBlank(char c) {
        return c <= ' ' || c == '\uFEFF' || c == '\u200B' || Character.isSpaceChar(c);
    }

    /** Makes a user's text fit on one line of a terminal. */
    static String printable(String text) {
        StringBuilder shown = new StringBuilder();
        for (int i = 0; i < text.length() && i < LONGEST_QUOTE; i++) {
            char c = text.charAt(i);
            shown.append(Character.isISOControl(c) || c == '\u2028' || c == '\u2029' ? '?' : c);
        }
        return text.length() > LONGEST_QUOTE ? shown.append("...").toString() : shown.toString();
    }
}
