package dev.systally.runtime.label;

import org.jspecify.annotations.Nullable;

/**
 * Says how much of a path may be shown. What a process opens before its first client comes from its configuration, and
 * stays. After that a name stays only if it was seen then, or the application has spelt it.
 */
public final class FileNames {
    private static final String WORKING_DIRECTORY = System.getProperty("user.dir", "");
    private static final String JDK = System.getProperty("java.home", "") + '/';

    private static final String EXTENSIONS = " .avro .bin .conf .css .csv .dat .db .eml .gif .gz .htm .html .ico .idx"
            + " .jar .jpeg .jpg .js .json .jsonl .jsp .lck .lock .log .md .mp3 .mp4 .out .parquet .part .pdf .pid .png"
            + " .properties .sock .svg .tar .tmp .tsv .txt .webp .xlsx .xml .yaml .yml .zip ";

    /** Names that systems and libraries choose. Tomcat's uploads begin with the last. */
    private static final String COMMON =
            " .. cache conf config data dev etc home lib local log logs mnt opt run share shm"
                    + " srv static temp templates tmp uploads usr var work upload_ ";

    /** Past this, each depth that a client asks for would be a target. */
    private static final int MOST_STARS_IN_A_ROW = 3;

    /** Names, and their beginnings and endings, that may stand in any folder. */
    private static final Vocabulary WORDS = new Vocabulary();

    /** The labels of configured paths, and of the folders above them. */
    private static final Vocabulary PATHS = new Vocabulary();

    /** Folders whose names the process has asked for. It did not know them, and an earlier run's clients may have. */
    private static final Vocabulary LISTED = new Vocabulary();

    private FileNames() {}

    /** Learns a path, a name or a format for one from the application's code. */
    public static void learnConstant(String constant) {
        if (constant.indexOf(' ') >= 0 || constant.contains("://")) {
            return;
        }
        if (constant.startsWith("/")) {
            learnPath(constant);
        }
        // The compiler puts \1 where a concatenation has a value.
        String pattern = constant.replace('\1', '*').replace("%s", "*").replace("%d", "*");
        for (String word : PathLabel.fold(pattern).replace('*', '/').split("/", -1)) {
            if (word.length() > 1 && !Vocabulary.isAccount(word)) {
                WORDS.add(word);
            }
        }
    }

    /** Learns a path that the process was given, and returns its label. */
    public static String learnPath(String path) {
        return label(path, Trust.ALL, true);
    }

    /** Whether a text ends as the name of a file does. */
    public static boolean hasExtension(String text) {
        int dot = text.lastIndexOf('.');
        return dot >= 0 && Vocabulary.isAmong(text.substring(dot), EXTENSIONS);
    }

    /** Notes a folder that the process makes. */
    public static void made(@Nullable String folder) {
        if (folder != null && !Clients.areHeard()) {
            opened(folder);
        }
    }

    /** Notes a folder that the process lists. */
    public static void listed(@Nullable String folder) {
        if (folder != null && !Clients.areHeard() && !LISTED.add(opened(folder))) {
            // With no room to remember this, no later name can be trusted.
            Clients.hear();
        }
    }

    /** The label of a path that the process opens. */
    static String opened(String path) {
        return Clients.areHeard() ? label(path, Trust.NONE, false) : label(path, Trust.UNLISTED, true);
    }

    /** The label of a sampled path. Which calls are sampled is chance, so nothing is learnt from it. */
    public static String sampled(String path) {
        return asGiven(path, label(path, Clients.areHeard() ? Trust.NONE : Trust.UNLISTED, false));
    }

    /** The label of a Unix domain socket's path. */
    public static String socket(String path) {
        return path.isEmpty() ? path : asGiven(path, opened(path));
    }

    /** Leaves a relative path relative. */
    private static String asGiven(String path, String label) {
        String folder = WORKING_DIRECTORY.equals("/") ? "/" : PathLabel.fold(WORKING_DIRECTORY) + '/';
        return !path.startsWith("/") && label.startsWith(folder) ? label.substring(folder.length()) : label;
    }

    private static String label(String path, Trust trust, boolean learns) {
        String absolute = path.startsWith("/") ? path : WORKING_DIRECTORY + '/' + path;
        Trust here = isSystems(absolute) ? Trust.ALL : trust;
        String label = "";
        int starsInARow = 0;
        for (String name : PathLabel.fold(absolute).split("/", -1)) {
            if (!name.isEmpty() && !name.equals(".")) {
                String shown = name(label, name, here);
                starsInARow = shown.equals("*") ? starsInARow + 1 : 0;
                label = starsInARow > MOST_STARS_IN_A_ROW ? label : label + '/' + shown;
                if (shown.equals(name) && learns) {
                    PATHS.add(label);
                }
            }
        }
        if (learns) {
            // A log's archives have the beginning of its name.
            int dot = label.lastIndexOf('.');
            if (dot > label.lastIndexOf('/') + 1) {
                PATHS.add(label.substring(0, dot));
            }
        }
        return PathLabel.cut(label.isEmpty() ? "/" : label);
    }

    private static boolean isSystems(String path) {
        boolean kernels = path.startsWith("/proc/") || path.startsWith("/sys/");
        boolean shallow = (path.startsWith("/dev/") || path.startsWith("/etc/")) && path.lastIndexOf('/') == 4;
        return (kernels || shallow || path.startsWith(JDK)) && !path.contains("/..");
    }

    private static String name(String folder, String name, Trust trust) {
        if (trust == Trust.ALL || (trust == Trust.UNLISTED && !LISTED.has(folder) && name.indexOf('@') < 0)) {
            return name;
        }
        Surroundings.learn();
        int ending = endingOf(name);
        String stem = name.substring(0, ending);
        if (isKnown(folder, name) || isKnown(folder, stem) || isKnownButForNumbers(folder, stem)) {
            return name;
        }
        // A beginning must end in a mark, or max.mustermann would show wherever the application has "max".
        int beginning = stem.length() - 1;
        while (beginning > 0
                && !(isMark(stem.charAt(beginning - 1)) && isKnown(folder, stem.substring(0, beginning)))) {
            beginning--;
        }
        return stem.isEmpty() ? name : stem.substring(0, beginning) + '*' + name.substring(ending);
    }

    /** Where the longest known ending begins, such as {@code _profile.json} or {@code .tar.gz}. */
    private static int endingOf(String name) {
        int ending = name.length();
        for (int at = ending - 1; at >= 0; at--) {
            if (isMark(name.charAt(at))
                    && (WORDS.has(name.substring(at))
                            || (at < ending - 1 && Vocabulary.isAmong(name.substring(at, ending), EXTENSIONS)))) {
                ending = at;
            }
        }
        return ending;
    }

    /** Such as {@code export-*}, {@code app.log.*} or {@code _*}. */
    private static boolean isKnownButForNumbers(String folder, String stem) {
        int end = stem.length();
        while (end > 0 && (stem.charAt(end - 1) == '*' || isMark(stem.charAt(end - 1)))) {
            end--;
        }
        return stem.endsWith("*") && stem.length() - end <= 2 && (end == 0 || isKnown(folder, stem.substring(0, end)));
    }

    private static boolean isKnown(String folder, String name) {
        return WORDS.has(name) || PATHS.has(folder + '/' + name) || Vocabulary.isAmong(name, COMMON);
    }

    private static boolean isMark(char c) {
        return c == '.' || c == '-' || c == '_';
    }

    static void reset() {
        WORDS.clear();
        PATHS.clear();
        LISTED.clear();
    }

    /** Which names are taken as they are. */
    private enum Trust {
        ALL,
        UNLISTED,
        NONE
    }
}
