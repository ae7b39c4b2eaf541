package dev.systally.benchmark.section;

import dev.systally.benchmark.measure.Cores;
import dev.systally.benchmark.measure.LoadedService;
import dev.systally.benchmark.measure.LoadedService.Sample;
import dev.systally.benchmark.measure.Service;
import dev.systally.benchmark.measure.Variant;
import dev.systally.benchmark.result.Rounds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * One JVM for each variant of a service. They run at once, and take turns under load. Turns are so short that whatever
 * disturbs the machine falls on all alike. A round adds up several, so that it holds collections and periodic work too.
 */
final class Fleet {
    static final Duration TURN = Duration.ofMillis(40);
    static final int TURNS = 8;
    private static final int MOST_WARM_UP_SECONDS = 60;

    private final Plan plan;
    private final Service service;
    private final List<String> routes;
    private final Map<Variant, LoadedService> jvms = new ConcurrentHashMap<>();

    private Fleet(Plan plan, Service service) {
        this.service = service;
        routes = plan.routes(service);
        this.plan = plan;
    }

    /** Starts the JVMs, measures each route this many times, and stops them. */
    static Rounds<String, Map<Variant, Sample>> run(Plan plan, Service service, Set<Variant> variants, int rounds)
            throws Exception {
        Fleet fleet = new Fleet(plan, service);
        try (Cores cores = new Cores(!plan.unpinned)) {
            fleet.startAndWarmUp(new ArrayList<>(variants));
            cores.separate(fleet.jvms.values().stream().map(LoadedService::process));
            return fleet.measure(rounds);
        } finally {
            for (LoadedService jvm : fleet.jvms.values()) {
                jvm.close();
            }
        }
    }

    private void startAndWarmUp(List<Variant> variants) throws Exception {
        Collections.shuffle(variants, plan.random);
        // One at a time: beside eight others, the slowest would not open in time.
        for (Variant variant : variants) {
            jvms.put(variant, new LoadedService(service, variant));
        }
        long start = System.nanoTime();
        // The JVMs share the cores, so each makes the others slower to warm.
        long deadline = start
                + Duration.ofSeconds(plan.scaled(MOST_WARM_UP_SECONDS * variants.size()))
                        .toNanos();
        List<Callable<Boolean>> starts = new ArrayList<>();
        for (Variant variant : variants) {
            LoadedService jvm = Objects.requireNonNull(jvms.get(variant));
            starts.add(() -> {
                boolean warm = jvm.warmUp(routes, deadline);
                System.err.printf(
                        "  %s: %s after %d s%n",
                        variant.label(),
                        warm ? "warm" : "still compiling",
                        (System.nanoTime() - start) / 1_000_000_000);
                return warm;
            });
        }
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            // In the order in which they end, so that a failure does not wait for the others to warm.
            CompletionService<Boolean> ends = new ExecutorCompletionService<>(threads);
            starts.forEach(ends::submit);
            for (int i = 0; i < starts.size(); i++) {
                ends.take().get();
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private Rounds<String, Map<Variant, Sample>> measure(int count) throws Exception {
        // Full load on one core takes a few paths that the warm-up did not.
        Rounds.run(plan.scaled(3), routes, plan.random, this::round);
        System.err.println("  measuring " + count + " rounds");
        Rounds<String, Map<Variant, Sample>> rounds = Rounds.run(count, routes, plan.random, this::round);
        jvms.forEach((variant, jvm) -> {
            if (variant.isSystally()) {
                jvm.checkCounting();
            }
        });
        return rounds;
    }

    private Map<Variant, Sample> round(String route) throws Exception {
        List<LoadedService> order = new ArrayList<>(jvms.values());
        for (LoadedService jvm : order) {
            jvm.beginRound();
        }
        for (int turn = 0; turn < TURNS; turn++) {
            Collections.shuffle(order, plan.random);
            for (LoadedService jvm : order) {
                jvm.load(route, TURN);
            }
        }
        Map<Variant, Sample> samples = new EnumMap<>(Variant.class);
        for (Map.Entry<Variant, LoadedService> jvm : jvms.entrySet()) {
            samples.put(jvm.getKey(), jvm.getValue().endRound());
        }
        return samples;
    }
}
