package dev.systally.runtime.label;

import dev.systally.collector.term.HttpMethods;
import dev.systally.runtime.label.Admission.Evidence;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Finds or makes routes, under the {@code routes} options. */
public final class Routes {
    static final String OTHER = "(other)";

    private static final String UNMATCHED = "(unmatched)";
    private static final int LONGEST = 200;
    private static final String[] METHODS = HttpMethods.ALL.toArray(new String[0]);

    /** For each template, its route for each method. */
    private static final ConcurrentHashMap<String, AtomicReferenceArray<Route>> ALL = new ConcurrentHashMap<>();

    private static volatile Admission admission = new Admission();
    private static volatile String[] templates = {};
    private static volatile String[] excluded = {};
    private static volatile int max = 200;

    private Routes() {}

    public static void configure(List<String> newTemplates, List<String> newExcluded, int newMax) {
        templates = newTemplates.toArray(new String[0]);
        excluded = newExcluded.toArray(new String[0]);
        max = newMax;
    }

    /**
     * The route of a request that its framework did not name.
     *
     * @param mapping a wildcard that took the request, such as a servlet's, which says less than a template would
     * @param status 0 where there is none, or none yet
     */
    public static Route ofPath(String method, String target, @Nullable String mapping, int status) {
        String path = Templates.pathOf(target);
        if (firstMatch(excluded, path) != null) {
            return Route.BACKGROUND;
        }
        String template = firstMatch(templates, path);
        boolean takesAll = mapping == null || mapping.equals("/") || mapping.equals("/*");
        if (template == null && !takesAll && !(status == 404 && "/**".equals(mapping))) {
            template = mapping;
        }
        if (template != null) {
            return find(index(method), template, false, status);
        }
        // What is no path at all, such as * or (agent), must not become a label of its own.
        boolean isPath = status != 404 && (path.startsWith("/") || method.isEmpty());
        return isPath ? find(index(method), RouteNames.guess(path), true, status) : unmatched(index(method));
    }

    /** The route of a template; {@link Route#BACKGROUND} if it is excluded. */
    public static Route of(String method, String template) {
        return find(index(method), template, false, 0);
    }

    private static Route find(int method, String template, boolean guessed, int status) {
        if (firstMatch(excluded, template) != null) {
            return Route.BACKGROUND;
        }
        String shown = shorten(template, LONGEST);
        AtomicReferenceArray<Route> byMethod = ALL.get(shown);
        Route known = byMethod == null ? null : byMethod.get(method);
        if (known != null) {
            return known;
        }
        boolean refused = status == 405 || status == 501 || status == 505 || (guessed && status / 100 == 4);
        return refused ? unmatched(method) : add(method, shown, guessed, evidence(method, shown, guessed, status));
    }

    /** A redirect to the login page or a handler's exception is as good as a refusal, but real routes give them too. */
    private static Evidence evidence(int method, String template, boolean guessed, int status) {
        if (method >= HttpMethods.FIRST_RARE || (status >= 400 && status < 500) || (guessed && status >= 300)) {
            return Evidence.DOUBTFUL;
        }
        return !guessed || RouteNames.isSpelt(template) ? Evidence.CERTAIN : Evidence.LIKELY;
    }

    /** One at a time, so that threads that race for one route take one place. Past the cap nothing is stored. */
    private static Route add(int method, String template, boolean guessed, Evidence evidence) {
        Admission places = admission;
        synchronized (places) {
            AtomicReferenceArray<Route> byMethod = ALL.get(template);
            if (byMethod == null || byMethod.get(method) == null) {
                if (!places.admits(METHODS[method] + template, evidence, max)) {
                    return intern(method, OTHER);
                }
                byMethod = byMethod(template);
                byMethod.set(method, new Route(METHODS[method], template, guessed));
            }
            return byMethod.get(method);
        }
    }

    private static Route unmatched(int method) {
        return firstMatch(excluded, UNMATCHED) != null ? Route.BACKGROUND : intern(method, UNMATCHED);
    }

    /** For the names that take no place under the cap. */
    private static Route intern(int method, String name) {
        AtomicReferenceArray<Route> byMethod = byMethod(name);
        if (byMethod.get(method) == null) {
            byMethod.compareAndSet(method, null, new Route(METHODS[method], name, false));
        }
        return byMethod.get(method);
    }

    private static AtomicReferenceArray<Route> byMethod(String template) {
        AtomicReferenceArray<Route> known = ALL.get(template);
        if (known != null) {
            return known;
        }
        AtomicReferenceArray<Route> made = new AtomicReferenceArray<>(METHODS.length);
        known = ALL.putIfAbsent(template, made);
        return known == null ? made : known;
    }

    static boolean isMethod(String word) {
        return index(word) < METHODS.length - 1;
    }

    private static int index(String method) {
        int index = 0;
        while (index < METHODS.length - 1 && !METHODS[index].equals(method)) {
            index++;
        }
        return index;
    }

    private static @Nullable String firstMatch(String[] patterns, String path) {
        for (String pattern : patterns) {
            if (Templates.matches(pattern, path)) {
                return pattern;
            }
        }
        return null;
    }

    static String shorten(String text, int longest) {
        if (text.length() <= longest) {
            return text;
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(longest - 1)) ? longest - 1 : longest) + "...";
    }

    public static List<Route> all() {
        List<Route> routes = new ArrayList<>();
        for (AtomicReferenceArray<Route> byMethod : ALL.values()) {
            for (int i = 0; i < byMethod.length(); i++) {
                if (byMethod.get(i) != null) {
                    routes.add(byMethod.get(i));
                }
            }
        }
        return routes;
    }

    public static void reset() {
        ALL.clear();
        admission = new Admission();
    }
}
