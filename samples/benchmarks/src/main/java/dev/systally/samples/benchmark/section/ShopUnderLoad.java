package dev.systally.samples.benchmark.section;

import static dev.systally.samples.benchmark.result.Estimate.number;

import dev.systally.samples.benchmark.measure.Cores;
import dev.systally.samples.benchmark.measure.Load;
import dev.systally.samples.benchmark.measure.LoadedShop;
import dev.systally.samples.benchmark.measure.LoadedShop.Sample;
import dev.systally.samples.benchmark.measure.Variant;
import dev.systally.samples.benchmark.result.Estimate;
import dev.systally.samples.benchmark.result.Rounds;
import dev.systally.samples.benchmark.result.Table;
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
import java.util.function.ToDoubleFunction;

/**
 * Every variant of the shop runs at once, and they take turns under load. Turns are so short that whatever disturbs
 * the machine falls on all alike. A round adds up several, so that it holds collections and periodic work too.
 */
final class ShopUnderLoad {
    private static final Duration TURN = Duration.ofMillis(40);
    private static final int TURNS = 8;
    private static final int MOST_WARM_UP_SECONDS = 60;

    private final Plan plan;
    private final Map<Variant, LoadedShop> shops = new ConcurrentHashMap<>();

    private ShopUnderLoad(Plan plan) {
        this.plan = plan;
    }

    static List<Table> run(Plan plan) throws Exception {
        ShopUnderLoad section = new ShopUnderLoad(plan);
        try (Cores cores = new Cores(!plan.unpinned)) {
            section.startAndWarmUp();
            cores.separate(section.shops.values().stream().map(LoadedShop::process));
            return section.measure();
        } finally {
            for (LoadedShop shop : section.shops.values()) {
                shop.close();
            }
        }
    }

    private void startAndWarmUp() throws Exception {
        Set<Variant> variants = plan.variants(
                Variant.AGAIN,
                Variant.COUNTING,
                Variant.LOGS,
                Variant.BATCHING,
                Variant.FIXED,
                Variant.JFR,
                Variant.OTEL,
                Variant.STRACE);
        // One at a time: beside eight others, the slowest would not open in time.
        for (Variant variant : variants) {
            shops.put(variant, new LoadedShop(variant));
        }
        long start = System.nanoTime();
        // The JVMs share the cores, so each makes the others slower to warm.
        long deadline = start
                + Duration.ofSeconds(plan.scaled(MOST_WARM_UP_SECONDS * variants.size()))
                        .toNanos();
        List<Callable<Boolean>> starts = new ArrayList<>();
        for (Variant variant : variants) {
            LoadedShop shop = Objects.requireNonNull(shops.get(variant));
            starts.add(() -> {
                boolean warm = shop.warmUp(plan.routes, deadline);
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

    private List<Table> measure() throws Exception {
        // Full load on one core takes a few paths that the warm-up did not.
        Rounds.run(plan.scaled(3), plan.routes, plan.random, this::round);
        int count = plan.scaled(20);
        System.err.println("  measuring " + count + " rounds");
        Rounds<String, Map<Variant, Sample>> rounds = Rounds.run(count, plan.routes, plan.random, this::round);
        shops.forEach((variant, shop) -> {
            if (variant.isSystally()) {
                shop.checkCounting();
            }
        });
        List<Table> tables = new ArrayList<>();
        plan.routes.forEach(route -> tables.add(table(route, rounds.of(route))));
        if (shops.containsKey(Variant.COUNTING) && shops.containsKey(Variant.NO_STACKS)) {
            tables.add(stackSampling(rounds));
        }
        return tables;
    }

    private Table stackSampling(Rounds<String, Map<Variant, Sample>> rounds) {
        Table table = new Table(
                "Stack sampling",
                "Counting, over counting with `probes.off=sites`, in the rounds above.",
                "Route",
                "CPU per request");
        for (String route : plan.routes) {
            Estimate ratio = Estimate.ofRatios(
                    column(rounds.of(route), Variant.COUNTING, Sample::cpu),
                    column(rounds.of(route), Variant.NO_STACKS, Sample::cpu));
            table.row("`" + route + "`", ratio.format(3));
        }
        return table;
    }

    private Map<Variant, Sample> round(String route) throws Exception {
        List<LoadedShop> order = new ArrayList<>(shops.values());
        for (LoadedShop shop : order) {
            shop.beginRound();
        }
        for (int turn = 0; turn < TURNS; turn++) {
            Collections.shuffle(order, plan.random);
            for (LoadedShop shop : order) {
                shop.load(route, TURN);
            }
        }
        Map<Variant, Sample> samples = new EnumMap<>(Variant.class);
        for (Map.Entry<Variant, LoadedShop> shop : shops.entrySet()) {
            samples.put(shop.getKey(), shop.getValue().endRound());
        }
        return samples;
    }

    private Table table(String route, List<Map<Variant, Sample>> rounds) {
        Table table = new Table(
                "The shop: `" + route + "`",
                ("%d rounds, each %d shuffled turns of %d ms, with %d connections%s. Ratios are to the same round"
                                + " without an agent. CPU is that of the whole process, and of strace, for the whole"
                                + " round, less the JIT compilers; their share is near 0 once a JVM is warm. Writes are"
                                + " the kernel's count. The intervals do not cover the luck of one JVM's compilation:"
                                + " the second baseline shows that.")
                        .formatted(
                                rounds.size(),
                                TURNS,
                                TURN.toMillis(),
                                Load.CONNECTIONS,
                                plan.unpinned ? "" : ", the shops on one core and the clients on another"),
                "Variant",
                "CPU per request",
                "Throughput",
                "p99",
                "CPU, µs",
                "Requests a second",
                "p99, µs",
                "Writes per request",
                "JIT share");
        for (Variant variant : rounds.get(0).keySet()) {
            table.row(
                    variant.label(),
                    ratio(rounds, variant, Sample::cpu, 3),
                    ratio(rounds, variant, Sample::perSecond, 3),
                    ratio(rounds, variant, Sample::p99Micros, 2),
                    number(median(rounds, variant, Sample::cpu), 1),
                    number(median(rounds, variant, Sample::perSecond), 0),
                    number(median(rounds, variant, Sample::p99Micros), 0),
                    number(median(rounds, variant, Sample::writes), 2),
                    number(100 * median(rounds, variant, Sample::compiling), 1) + "%");
        }
        return table;
    }

    private static String ratio(
            List<Map<Variant, Sample>> rounds, Variant variant, ToDoubleFunction<Sample> figure, int decimals) {
        return variant == Variant.NONE
                ? "1"
                : Estimate.ofRatios(column(rounds, variant, figure), column(rounds, Variant.NONE, figure))
                        .format(decimals);
    }

    private static double median(List<Map<Variant, Sample>> rounds, Variant variant, ToDoubleFunction<Sample> figure) {
        return Estimate.of(column(rounds, variant, figure)).median();
    }

    private static List<Double> column(
            List<Map<Variant, Sample>> rounds, Variant variant, ToDoubleFunction<Sample> figure) {
        return rounds.stream()
                .map(round -> figure.applyAsDouble(Objects.requireNonNull(round.get(variant))))
                .toList();
    }
}
