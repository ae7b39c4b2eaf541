package dev.systally.benchmark.result;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.BinomialDistribution;

/**
 * A median and its 95% confidence interval. The interval is a pair of the values themselves, chosen by rank, so it
 * assumes no distribution and one disturbed round cannot move it far. Under six values there is none: its ends are NaN.
 */
public record Estimate(double median, double low, double high) {
    private static final double TAIL = 0.025;

    public static Estimate of(List<Double> values) {
        double[] sorted =
                values.stream().mapToDouble(Double::doubleValue).sorted().toArray();
        int n = sorted.length;
        if (n == 0 || !Arrays.stream(sorted).allMatch(Double::isFinite)) {
            throw new IllegalArgumentException("a median needs finite measurements, but got " + values);
        }
        double median = (sorted[(n - 1) / 2] + sorted[n / 2]) / 2;
        // Each value falls below the true median as a fair coin would.
        int outside = new BinomialDistribution(n, 0.5).inverseCumulativeProbability(TAIL) - 1;
        return outside < 0
                ? new Estimate(median, Double.NaN, Double.NaN)
                : new Estimate(median, sorted[outside], sorted[n - 1 - outside]);
    }

    /** The values in a group share its luck, so each group counts once, by its median. One alone stands for itself. */
    public static Estimate ofGroups(List<List<Double>> groups) {
        return of(
                groups.size() == 1
                        ? groups.get(0)
                        : groups.stream().map(group -> of(group).median()).toList());
    }

    /** Divides round by round, which cancels whatever slowed both sides of a round. */
    public static Estimate ofRatios(List<Double> variant, List<Double> baseline) {
        return paired(variant, baseline, (a, b) -> a / b);
    }

    public static Estimate ofDifferences(List<Double> variant, List<Double> baseline) {
        return paired(variant, baseline, (a, b) -> a - b);
    }

    private static Estimate paired(List<Double> variant, List<Double> baseline, DoubleBinaryOperator compare) {
        if (variant.size() != baseline.size()) {
            throw new IllegalArgumentException(variant.size() + " rounds cannot be paired with " + baseline.size());
        }
        return of(IntStream.range(0, variant.size())
                .mapToObj(round -> compare.applyAsDouble(variant.get(round), baseline.get(round)))
                .toList());
    }

    /** Such as {@code 1.02 (1.01 to 1.04)}. */
    public String format(int decimals) {
        String interval = " (" + number(low, decimals) + " to " + number(high, decimals) + ")";
        return number(median, decimals) + (Double.isNaN(low) ? "" : interval);
    }

    /** The same in every locale. */
    public static String number(double value, int decimals) {
        return String.format(Locale.ROOT, "%,." + decimals + "f", value);
    }
}
