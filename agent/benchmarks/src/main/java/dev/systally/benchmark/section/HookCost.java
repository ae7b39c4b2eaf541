package dev.systally.benchmark.section;

import static dev.systally.benchmark.result.Estimate.number;

import dev.systally.benchmark.measure.Fork;
import dev.systally.benchmark.measure.Fork.Score;
import dev.systally.benchmark.measure.Variant;
import dev.systally.benchmark.micro.CheapSyscalls;
import dev.systally.benchmark.micro.Hook;
import dev.systally.benchmark.result.Rounds;
import dev.systally.benchmark.result.Table;
import java.util.List;

/** What counting one call costs. */
final class HookCost {
    private HookCost() {}

    static List<Table> run(Plan plan) throws Exception {
        return List.of(alone(plan), onARealCall(plan));
    }

    private static Table alone(Plan plan) throws Exception {
        List<Fork> forks = List.of(
                new Fork(Hook.class, "write", Variant.COUNTING, 1), new Fork(Hook.class, "write", Variant.COUNTING, 8));
        int count = plan.scaled(6);
        Rounds<Fork, Score> rounds = Rounds.run(count, forks, plan.random, Fork::run);
        Table table = new Table(
                "The hook alone",
                ("JMH, %d rounds, each in new JVMs: what the packaged agent runs around a file write, without the write."
                                + " All threads are on one route and file. Sampled timings and stacks are included."
                                + " Time is that of the cores in use, over the calls of all threads.")
                        .formatted(count),
                "Threads",
                "ns per call",
                "B/op");
        for (Fork fork : forks) {
            table.row(
                    number(fork.threads(), 0),
                    rounds.estimate(fork, Score::nanos).format(1),
                    number(rounds.estimate(fork, Score::bytes).median(), 3));
        }
        return table;
    }

    /** A check on the hook alone: here the agent has woven it in, and nothing can have been left out. */
    private static Table onARealCall(Plan plan) throws Exception {
        Fork plain = new Fork(CheapSyscalls.class, "write", Variant.NONE, 1);
        Fork counted = new Fork(CheapSyscalls.class, "write", Variant.COUNTING, 1);
        int count = plan.scaled(6);
        Rounds<Fork, Score> rounds = Rounds.run(count, List.of(plain, counted), plan.random, Fork::run);
        Table table = new Table(
                "The hook on a real call",
                "JMH, %d rounds, each in new JVMs: a 16-byte write to `/dev/null`.".formatted(count),
                "Variant",
                "ns per write",
                "Added",
                "B/op");
        for (Fork fork : List.of(plain, counted)) {
            table.row(
                    fork.variant().label(),
                    rounds.estimate(fork, Score::nanos).format(1),
                    fork.equals(plain)
                            ? ""
                            : rounds.difference(fork, plain, Score::nanos).format(1),
                    number(rounds.estimate(fork, Score::bytes).median(), 2));
        }
        return table;
    }
}
