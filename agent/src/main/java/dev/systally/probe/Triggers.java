package dev.systally.probe;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the probes that may want a class. Every class that loads comes here, so the answer is kept for each package. */
final class Triggers {
    /** Generated classes can bring a new package each. */
    private static final int MOST_PACKAGES = 4096;

    private final List<Match> ofJdk = new ArrayList<>();
    private final List<Match> ofLibraries = new ArrayList<>();
    private final ConcurrentHashMap<String, Match[]> byPackage = new ConcurrentHashMap<>();

    Triggers(List<ProbeRun> runs) {
        for (ProbeRun run : runs) {
            for (String trigger : run.listing.triggers) {
                boolean loads = !trigger.startsWith("+");
                Match match = new Match(run, loads ? trigger : trigger.substring(1), loads, "");
                (isInJdk(match.folder) ? ofJdk : ofLibraries).add(match);
            }
        }
    }

    /** The candidates for a class's package, with those of one probe next to each other. */
    Match[] near(String className) {
        String packageName = className.substring(0, className.lastIndexOf('/') + 1);
        Match[] known = byPackage.get(packageName);
        if (known == null) {
            known = search(packageName);
            if (byPackage.size() < MOST_PACKAGES) {
                byPackage.put(packageName, known);
            }
        }
        return known;
    }

    private Match[] search(String packageName) {
        List<Match> matches = new ArrayList<>();
        boolean inJdk = isInJdk(packageName);
        for (Match match : inJdk ? ofJdk : ofLibraries) {
            int at = packageName.indexOf(match.folder);
            if (at == 0) {
                matches.add(match);
            } else if (at > 0 && !inJdk && packageName.charAt(at - 1) == '/') {
                matches.add(new Match(match.run, match.trigger, match.loads, packageName.substring(0, at)));
            }
        }
        return matches.toArray(new Match[0]);
    }

    private static boolean isInJdk(String folder) {
        return folder.startsWith("java/") || folder.startsWith("sun/") || folder.startsWith("jdk/");
    }

    static final class Match {
        final ProbeRun run;
        final String shading;

        private final String trigger;
        private final String folder;
        private final boolean exact;
        private final boolean loads;

        Match(ProbeRun run, String trigger, boolean loads, String shading) {
            this.loads = loads;
            this.run = run;
            this.trigger = trigger;
            this.folder = trigger.substring(0, trigger.lastIndexOf('/') + 1);
            this.exact = trigger.endsWith(";");
            this.shading = shading;
        }

        boolean covers(String className) {
            if (!loads && !run.hasLoaded()) {
                return false;
            }
            if (!exact) {
                return className.startsWith(trigger, shading.length());
            }
            int length = trigger.length() - 1;
            return className.length() == shading.length() + length
                    && className.regionMatches(shading.length(), trigger, 0, length);
        }
    }
}
