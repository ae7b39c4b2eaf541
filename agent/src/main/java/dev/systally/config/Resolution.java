package dev.systally.config;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Takes sources of settings, strongest first. Each option gets its first valid value; the rest is noted or ignored. */
final class Resolution {
    static final String BATCHING_OFF = " Batching is off.";
    private static final int MOST_MISTAKES = 10;

    private final Map<Option, String> values = new HashMap<>();
    private final List<String> mistakes = new ArrayList<>();
    private int untold;
    private boolean batchingInDoubt;

    void take(List<Setting> source) {
        Map<Option, String> taken = new HashMap<>();
        for (Setting setting : source) {
            Option option = setting.option;
            String value = setting.value;
            if (option == null) {
                unknown(setting);
            } else if (option == Option.CONFIG && !setting.place.isEmpty()) {
                note(quote(setting) + " is ignored: one config file cannot name another.", true);
            } else if (values.containsKey(option)) {
                continue;
            } else if (value == null || !(value.isEmpty() || option.type().accepts(value))) {
                invalid(setting, option);
            } else {
                String earlier = taken.put(option, value.isEmpty() ? option.defaultText() : value);
                if (earlier != null && !earlier.equals(value) && option.type().isList()) {
                    note(
                            quote(setting) + " replaces an earlier " + option.key() + ". Join the values with +.",
                            option.affectsBatching());
                }
            }
        }
        values.putAll(taken);
    }

    /** Takes the config file that the sources so far have named, if any. */
    void takeConfigFile() {
        String path = values.getOrDefault(Option.CONFIG, "");
        if (ValueType.PATH.isPath(path)) {
            try {
                take(ConfigFile.read(path));
            } catch (IOException e) {
                String why = Setting.printable(String.valueOf(e.getMessage()));
                note("config=" + Setting.printable(path) + " cannot be read: " + why + ".", true);
            }
        }
    }

    /** Fills the gaps from {@code fallback}, and then from the defaults. */
    Options finish(Map<Option, String> fallback) {
        for (Option option : Option.values()) {
            values.putIfAbsent(option, fallback.getOrDefault(option, option.defaultText()));
        }
        if (batchingInDoubt) {
            values.put(Option.BATCH, "off");
        }
        if (untold > 0) {
            mistakes.add("The options hold " + untold + " more mistakes.");
        }
        return new Options(values, mistakes);
    }

    private void unknown(Setting setting) {
        List<String> like = Spelling.optionsLike(setting.name);
        String name = Option.normalize(setting.name);
        boolean aboutBatching = name.contains("batch") || name.contains("spool");
        for (String key : like) {
            Option meant = Option.named(key);
            aboutBatching |= meant != null && meant.affectsBatching();
        }
        String advice = like.isEmpty()
                ? "The options are " + String.join(", ", Spelling.keys()) + "."
                : "Did you mean " + String.join(" or ", like) + "?";
        note(quote(setting) + " is not an option. " + advice, aboutBatching);
    }

    private void invalid(Setting setting, Option option) {
        String meant = setting.value == null ? null : option.type().suggestion(setting.value);
        note(
                quote(setting)
                        + (setting.value == null ? " has no value. " : " is not valid. ")
                        + (meant == null ? "" : "Did you mean " + meant + "? ")
                        + "Use " + option.type().expected() + ".",
                option.affectsBatching());
    }

    private static String quote(Setting setting) {
        return setting.shown() + setting.place;
    }

    private void note(String mistake, boolean aboutBatching) {
        batchingInDoubt |= aboutBatching;
        if (mistakes.size() < MOST_MISTAKES) {
            mistakes.add(aboutBatching ? mistake + BATCHING_OFF : mistake);
        } else {
            untold++;
        }
    }
}
