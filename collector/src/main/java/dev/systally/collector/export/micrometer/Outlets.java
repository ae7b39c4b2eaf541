package dev.systally.collector.export.micrometer;

import dev.systally.collector.export.Metric;
import dev.systally.collector.export.Reading;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Chooses which of the application's registries get the series. A composite gets none: one registry can be in several,
 * and would count twice. It runs the application's filters and listeners, so call it on a thread that ends soon, and
 * takes their thread locals with it.
 */
public final class Outlets {
    /** Each costs up to a few megabytes, and some libraries make a registry for every client. */
    private static final int MOST = 8;

    private final Consumer<String> messages;
    private final Map<Object, Outlet> outlets = new WeakHashMap<>();
    private final Set<Object> failed = Collections.newSetFromMap(new WeakHashMap<>());
    private final Set<String> told = new HashSet<>();
    private boolean withdrawn;

    public Outlets(Consumer<String> messages) {
        this.messages = messages;
    }

    /** {@code scraping} is whether a page is about to be written. Readings are taken only if some registry gets them. */
    public synchronized void publish(
            Collection<Object> seen, boolean scraping, Supplier<Map<Metric, List<Reading>>> readings) {
        if (withdrawn) {
            return;
        }
        List<MeterApi> composites = new ArrayList<>();
        List<MeterApi> others = new ArrayList<>();
        Set<Object> met = Collections.newSetFromMap(new IdentityHashMap<>());
        seen.forEach(registry -> gather(registry, met, composites, others));
        // A page that has our meters keeps them. A simple registry exports nothing, so it gets what room is left.
        others.sort(Comparator.comparing((MeterApi api) -> api.is("SimpleMeterRegistry"))
                .thenComparing(api -> !outlets.containsKey(api.registry)));
        Set<Object> destinations = Collections.newSetFromMap(new IdentityHashMap<>());
        List<MeterApi> chosen = new ArrayList<>();
        for (MeterApi api : others) {
            attempt(api, () -> {
                if (chosen.size() < MOST && isInUse(api, scraping) && destinations.add(api.destination())) {
                    chosen.add(api);
                } else if (!api.isClosed()) {
                    leave(api);
                }
            });
        }
        Map<Metric, List<Reading>> now = chosen.isEmpty() ? Map.of() : readings.get();
        chosen.forEach(api -> attempt(api, () -> publish(api, outerFilters(api, composites), now)));
    }

    /** Takes every meter out again, for good. */
    public synchronized void withdraw() {
        withdrawn = true;
        for (Object registry : new ArrayList<>(outlets.keySet())) {
            MeterApi api = MeterApi.of(registry);
            if (api != null) {
                attempt(api, () -> leave(api));
            }
        }
    }

    private void gather(Object registry, Set<Object> met, List<MeterApi> composites, List<MeterApi> others) {
        MeterApi api = met.add(registry) && !failed.contains(registry) ? MeterApi.of(registry) : null;
        if (api == null) {
            return;
        }
        attempt(api, () -> {
            if (api.is("CompositeMeterRegistry")) {
                api.members().forEach(member -> gather(member, met, composites, others));
                composites.add(api);
            } else {
                others.add(api);
            }
            gather(api.global(), met, composites, others);
        });
    }

    /** Before its first meter or scrape a registry may still be getting its filters, and would warn of ours. */
    private static boolean isInUse(MeterApi api, boolean scraping) throws ReflectiveOperationException {
        return !api.isClosed() && (!api.meters().isEmpty() || (scraping && api.isPrometheus()));
    }

    /** Quarkus and Micronaut set their common tags on a composite. Of several, the busiest is the application's way in. */
    private static List<Object> outerFilters(MeterApi member, List<MeterApi> composites)
            throws ReflectiveOperationException {
        List<Object> filters = List.of();
        int most = -1;
        for (MeterApi composite : composites) {
            if (composite.members().contains(member.registry)
                    && !composite.filters().isEmpty()
                    && composite.meters().size() > most) {
                most = composite.meters().size();
                filters = composite.filters();
            }
        }
        return filters;
    }

    private void publish(MeterApi api, List<Object> outerFilters, Map<Metric, List<Reading>> readings)
            throws ReflectiveOperationException {
        Outlet outlet = outlets.computeIfAbsent(api.registry, registry -> new Outlet());
        outlet.publish(api, outerFilters, readings);
        if (outlet.refusesHistograms() && api.isPrometheus()) {
            tell(
                    api,
                    "gets only the counts and sums of histograms: a MeterFilter changes their buckets, or this"
                            + " version keeps them in another way.");
        }
    }

    private void leave(MeterApi api) throws ReflectiveOperationException {
        Outlet outlet = outlets.remove(api.registry);
        if (outlet != null) {
            outlet.withdraw(api);
        }
    }

    private void attempt(MeterApi api, Step step) {
        Thread thread = Thread.currentThread();
        ClassLoader own = thread.getContextClassLoader();
        // A logger or a filter that first runs here must find the application's settings.
        thread.setContextClassLoader(api.registry.getClass().getClassLoader());
        try {
            step.run();
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            if (failed.add(api.registry)) {
                tell(api, "gets no series: " + (e instanceof InvocationTargetException ? e.getCause() : e));
                attempt(api, () -> leave(api));
            }
        } finally {
            thread.setContextClassLoader(own);
        }
    }

    private void tell(MeterApi api, String problem) {
        String name = api.registry.getClass().getName();
        if (told.add(name + problem.substring(0, problem.indexOf(':')))) {
            messages.accept("the registry " + name + " " + problem);
        }
    }

    private interface Step {
        void run() throws ReflectiveOperationException;
    }
}
