package dev.systally.config;

import java.util.List;
import java.util.function.Predicate;

/**
 * The globs of {@code batch.include} and {@code batch.exclude}. The JDK's matcher would compile a regular expression
 * and load classes, which a hook must not do.
 */
final class TargetFilter implements Predicate<String> {
    private final String[] include;
    private final String[] exclude;

    TargetFilter(List<String> include, List<String> exclude) {
        this.include = include.toArray(new String[0]);
        this.exclude = exclude.toArray(new String[0]);
    }

    @Override
    public boolean test(String target) {
        boolean excluded = isUnknownPeer(target) ? exclude.length > 0 : anyMatches(exclude, target);
        return !excluded && (include.length == 0 || anyMatches(include, target));
    }

    /** A socket whose label does not give its peer could be the one that an exclusion means. */
    private static boolean isUnknownPeer(String target) {
        boolean network = target.startsWith("tcp:") || target.startsWith("udp:");
        return network ? target.indexOf('*') >= 0 : target.isEmpty() || target.equals("(other)");
    }

    private static boolean anyMatches(String[] globs, String target) {
        for (String glob : globs) {
            if (matches(glob, target)) {
                return true;
            }
        }
        return false;
    }

    /**
     * As in .gitignore, a glob that does not start with a slash may start at any folder. One that holds a slash and
     * matches a folder covers all that is in it. Takes time in proportion to the product of the two lengths.
     */
    private static boolean matches(String glob, String target) {
        boolean path = target.indexOf('/') >= 0;
        int length = target.length();
        // reached[i]: the glob so far can end just before the target's character i.
        boolean[] reached = new boolean[length + 1];
        for (int i = 0; i <= length; i++) {
            reached[i] = i == 0 || (target.charAt(i - 1) == '/' && !glob.startsWith("/"));
        }
        int at = glob.startsWith("./") ? 2 : 0;
        while (at < glob.length()) {
            char wanted = glob.charAt(at);
            if (glob.startsWith("**/", at)) {
                skipFolders(reached, target);
                at += 3;
            } else if (wanted == '*') {
                boolean deep = glob.startsWith("**", at);
                for (int i = 0; i < length; i++) {
                    reached[i + 1] |= reached[i] && (deep || target.charAt(i) != '/');
                }
                at += deep ? 2 : 1;
            } else {
                for (int i = length; i > 0; i--) {
                    reached[i] = reached[i - 1] && same(wanted, target.charAt(i - 1), path);
                }
                reached[0] = false;
                at++;
            }
        }
        return reached[length] || (glob.indexOf('/') >= 0 && endsAtFolder(reached, target, glob.endsWith("/")));
    }

    private static void skipFolders(boolean[] reached, String target) {
        boolean started = false;
        for (int i = 0; i < target.length(); i++) {
            started |= reached[i];
            reached[i + 1] |= started && target.charAt(i) == '/';
        }
    }

    // Letter case matters in a path, but not in "stdout" or "tcp:in:80", which are in lower case.
    private static boolean same(char wanted, char found, boolean path) {
        if (wanted == '?') {
            return found != '/';
        }
        return wanted == found || (!path && wanted >= 'A' && wanted <= 'Z' && wanted + ('a' - 'A') == found);
    }

    private static boolean endsAtFolder(boolean[] reached, String target, boolean pastSlash) {
        for (int i = 1; i < target.length(); i++) {
            if (reached[i] && (pastSlash || target.charAt(i) == '/')) {
                return true;
            }
        }
        return false;
    }
}
