package dev.systally.benchmark.result;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Every case measured once a round, in a new order each round, so that a drifting machine favours none. */
public final class Rounds<C, M> {
    private final Map<C, List<M>> measured = new LinkedHashMap<>();

    private Rounds() {}

    /** Measures one case once. */
    @FunctionalInterface
    public interface Trial<C, M> {
        M measure(C subject) throws Exception;
    }

    public static <C, M> Rounds<C, M> run(int rounds, Collection<C> cases, Random random, Trial<C, M> trial)
            throws Exception {
        return run(subject -> rounds, cases, random, trial);
    }

    /** A case with fewer rounds than the others, because it is slow and far from them, takes part in the first. */
    public static <C, M> Rounds<C, M> run(
            ToIntFunction<C> rounds, Collection<C> cases, Random random, Trial<C, M> trial) throws Exception {
        Rounds<C, M> result = new Rounds<>();
        List<C> order = new ArrayList<>(cases);
        while (!order.isEmpty()) {
            Collections.shuffle(order, random);
            for (C subject : order) {
                result.measured
                        .computeIfAbsent(subject, key -> new ArrayList<>())
                        .add(trial.measure(subject));
            }
            order.removeIf(subject -> result.of(subject).size() >= rounds.applyAsInt(subject));
        }
        return result;
    }

    /** What a case measured, in the order of the rounds. */
    public List<M> of(C subject) {
        return measured.getOrDefault(subject, List.of());
    }

    public List<Double> of(C subject, ToDoubleFunction<M> figure) {
        return of(subject).stream().map(figure::applyAsDouble).toList();
    }

    public Estimate estimate(C subject, ToDoubleFunction<M> figure) {
        return Estimate.of(of(subject, figure));
    }

    /** Over the rounds in which both took part. */
    public Estimate ratio(C subject, C baseline, ToDoubleFunction<M> figure) {
        return paired(subject, baseline, figure, Estimate::ofRatios);
    }

    /** Round by round, for cases that took part in the same rounds. */
    public List<Double> ratios(C subject, C baseline, ToDoubleFunction<M> figure) {
        List<Double> over = of(subject, figure);
        List<Double> under = of(baseline, figure);
        return IntStream.range(0, over.size())
                .mapToObj(round -> over.get(round) / under.get(round))
                .toList();
    }

    public Estimate difference(C subject, C baseline, ToDoubleFunction<M> figure) {
        return paired(subject, baseline, figure, Estimate::ofDifferences);
    }

    private Estimate paired(
            C subject, C baseline, ToDoubleFunction<M> figure, BiFunction<List<Double>, List<Double>, Estimate> pair) {
        int shared = Math.min(of(subject).size(), of(baseline).size());
        return pair.apply(
                of(subject, figure).subList(0, shared), of(baseline, figure).subList(0, shared));
    }
}
