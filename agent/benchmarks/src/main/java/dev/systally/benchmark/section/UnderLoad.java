package dev.systally.benchmark.section;

import static dev.systally.benchmark.result.Estimate.number;

import dev.systally.benchmark.measure.Load;
import dev.systally.benchmark.measure.LoadedService.Sample;
import dev.systally.benchmark.measure.Service;
import dev.systally.benchmark.measure.Variant;
import dev.systally.benchmark.result.Estimate;
import dev.systally.benchmark.result.Rounds;
import dev.systally.benchmark.result.Table;
import dev.systally.tests.fixture.Postgres;
import dev.systally.tests.fixture.Redis;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * What each variant costs a service. Two JVMs that run the same code differ by several percent for as long as they live,
 * so a close comparison takes several fleets.
 */
final class UnderLoad {
    private final Plan plan;
    private final Service service;
    private final int rounds;
    private final List<Rounds<String, Map<Variant, Sample>>> fleets = new ArrayList<>();

    private UnderLoad(Plan plan, Service service) {
        this.service = service;
        this.plan = plan;
        this.rounds = plan.scaled(plan.fleets == 1 ? 20 : 10);
    }

    static List<Table> shop(Plan plan) throws Exception {
        return run(
                plan,
                Service.shop(),
                plan.variants(
                        Variant.AGAIN,
                        Variant.COUNTING,
                        Variant.EVERY_SYSCALL,
                        Variant.ALL,
                        Variant.FIXED,
                        Variant.JFR,
                        Variant.OTEL,
                        Variant.STRACE));
    }

    static List<Table> orders(Plan plan) throws Exception {
        try (Postgres postgres = Postgres.start();
                Redis redis = Redis.start()) {
            return run(
                    plan,
                    Service.orders(postgres, redis),
                    plan.variants(Variant.AGAIN, Variant.COUNTING, Variant.EVERY_SYSCALL, Variant.ALL));
        }
    }

    private static List<Table> run(Plan plan, Service service, Set<Variant> variants) throws Exception {
        UnderLoad section = new UnderLoad(plan, service);
        for (int i = 0; i < plan.fleets; i++) {
            section.fleets.add(Fleet.run(plan, service, variants, section.rounds));
        }
        List<Table> tables = new ArrayList<>();
        plan.routes(service).forEach(route -> tables.add(section.table(route, variants)));
        if (variants.contains(Variant.COUNTING) && variants.contains(Variant.NO_STACKS)) {
            tables.add(section.addedCost("Stack sampling", Variant.COUNTING, Variant.NO_STACKS));
        }
        if (variants.contains(Variant.COUNTING) && variants.contains(Variant.EVERY_SYSCALL)) {
            tables.add(section.addedCost("Counting every syscall", Variant.EVERY_SYSCALL, Variant.COUNTING));
        }
        if (variants.contains(Variant.COUNTING) && variants.contains(Variant.OTHER)) {
            tables.add(section.addedCost("Against another build", Variant.COUNTING, Variant.OTHER));
        }
        return tables;
    }

    private Table addedCost(String title, Variant with, Variant without) {
        Table table = new Table(
                title,
                with.label() + ", over " + without.label() + ", in the rounds above.",
                "Route",
                "CPU per request");
        for (String route : plan.routes(service)) {
            table.row(
                    "`" + route + "`", ratio(route, with, without, Sample::cpu).format(3));
        }
        return table;
    }

    private Table table(String route, Set<Variant> variants) {
        Table table = new Table(
                service.name() + ": `" + route + "`",
                method(),
                "Variant",
                "CPU per request",
                "Throughput",
                "p99",
                "CPU, µs",
                "Requests a second",
                "p99, µs",
                "Writes per request",
                "JIT share");
        for (Variant variant : variants) {
            table.row(
                    variant.label(),
                    overBaseline(route, variant, Sample::cpu, 3),
                    overBaseline(route, variant, Sample::perSecond, 3),
                    overBaseline(route, variant, Sample::p99Micros, 2),
                    number(median(route, variant, Sample::cpu), 1),
                    number(median(route, variant, Sample::perSecond), 0),
                    number(median(route, variant, Sample::p99Micros), 0),
                    number(median(route, variant, Sample::writes), 2),
                    number(100 * median(route, variant, Sample::compiling), 1) + "%");
        }
        return table;
    }

    private String method() {
        String intervals = fleets.size() == 1
                ? "The intervals do not cover the luck of one JVM, which the second baseline shows: see --fleets."
                : "That was done with %d fleets of new JVMs. Medians and intervals are over the fleets' own medians."
                        .formatted(fleets.size());
        return ("%d rounds, each %d shuffled turns of %d ms, with %d connections%s. Ratios are to the same round"
                        + " without an agent. CPU is that of the whole process, and of strace, for the whole"
                        + " round, less the JIT compilers; their share is near 0 once a JVM is warm. Writes are"
                        + " the kernel's count. %s")
                .formatted(
                        rounds,
                        Fleet.TURNS,
                        Fleet.TURN.toMillis(),
                        Load.CONNECTIONS,
                        plan.unpinned ? "" : ", the services on one core and the clients on another",
                        intervals);
    }

    private String overBaseline(String route, Variant variant, ToDoubleFunction<Sample> figure, int decimals) {
        return variant == Variant.NONE
                ? "1"
                : ratio(route, variant, Variant.NONE, figure).format(decimals);
    }

    private Estimate ratio(String route, Variant variant, Variant baseline, ToDoubleFunction<Sample> figure) {
        return estimate(route, round -> read(round, variant, figure) / read(round, baseline, figure));
    }

    private double median(String route, Variant variant, ToDoubleFunction<Sample> figure) {
        return estimate(route, round -> read(round, variant, figure)).median();
    }

    private Estimate estimate(String route, ToDoubleFunction<Map<Variant, Sample>> figure) {
        return Estimate.ofGroups(
                fleets.stream().map(fleet -> fleet.of(route, figure)).toList());
    }

    private static double read(Map<Variant, Sample> round, Variant variant, ToDoubleFunction<Sample> figure) {
        return figure.applyAsDouble(Objects.requireNonNull(round.get(variant)));
    }
}
