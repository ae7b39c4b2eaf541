package dev.systally.benchmark.section;

import dev.systally.benchmark.job.Workload;
import dev.systally.benchmark.measure.Service;
import dev.systally.benchmark.measure.Variant;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What to measure, and for how long. */
public final class Plan {
    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    CommandSpec command;

    @Option(
            names = "--effort",
            paramLabel = "FACTOR",
            description = "Multiplies rounds and the limit on warm-up. 1, the default, takes about 30 minutes on"
                    + " 2 cores; 0.01 only shows that everything runs.")
    double effort = 1;

    @Option(
            names = "--variants",
            split = ",",
            paramLabel = "NAME",
            description =
                    "For shop, orders, start and footprint, in place of their own choice: ${COMPLETION-CANDIDATES}."
                            + " NONE, the baseline, always runs.")
    @Nullable
    List<Variant> variants;

    @Option(
            names = "--routes",
            split = ",",
            paramLabel = "PATH",
            description = "For shop and orders, in place of their own choice.")
    List<String> routes = List.of();

    @Option(
            names = "--jobs",
            split = ",",
            paramLabel = "NAME",
            description = "For corpus and reads, only these: ${COMPLETION-CANDIDATES}.")
    List<Workload> jobs = List.of(Workload.values());

    @Option(
            names = "--fleets",
            paramLabel = "NUMBER",
            description =
                    "For shop, corpus and reads: measure this many times, with new JVMs each time. It takes six or more to tell a few"
                            + " percent from the luck of one JVM. Each costs about a minute for each variant.")
    int fleets = 1;

    @Option(names = "--unpinned", description = "For shop and trips: leave the choice of cores to the kernel.")
    boolean unpinned;

    @Option(
            names = "--against",
            paramLabel = "JAR",
            description =
                    "Another build of the agent, to measure beside this one in shop, orders, start and footprint.")
    void against(Path jar) {
        Variant.compareWith(jar.toAbsolutePath());
    }

    final Random random = new Random();

    public void check() {
        if (!(effort > 0 && effort <= 100)) {
            throw new ParameterException(command.commandLine(), "--effort must be above 0 and at most 100");
        }
        if (fleets < 1 || fleets > 100) {
            throw new ParameterException(command.commandLine(), "--fleets must be from 1 to 100, not " + fleets);
        }
        for (String route : routes) {
            if (!route.matches("/[!-~]*")) {
                throw new ParameterException(command.commandLine(), "--routes takes paths such as /feed, not " + route);
            }
        }
    }

    public double effort() {
        return effort;
    }

    /** A count of rounds or seconds at the chosen effort. */
    int scaled(int usual) {
        return (int) Math.max(1, Math.round(usual * effort));
    }

    List<String> routes(Service service) {
        return routes.isEmpty() ? service.routes() : routes;
    }

    Set<Variant> variants(Variant... usual) {
        Set<Variant> chosen = EnumSet.of(Variant.NONE);
        chosen.addAll(variants == null ? List.of(usual) : variants);
        if (Variant.hasOther()) {
            chosen.add(Variant.OTHER);
        }
        return chosen;
    }
}
