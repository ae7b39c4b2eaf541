package dev.systally.benchmark.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EstimateTest {
    @ParameterizedTest
    @CsvSource({"6, 1, 6", "9, 2, 8", "12, 3, 10", "20, 6, 15", "100, 40, 61"})
    void intervalHasTheRanksOfTheSignTest(int n, double low, double high) {
        List<Double> descending =
                IntStream.range(0, n).mapToObj(i -> (double) (n - i)).toList();

        assertThat(Estimate.of(descending)).isEqualTo(new Estimate((n + 1) / 2.0, low, high));
    }

    @Test
    void intervalHoldsTheTrueMedianOfSkewedNoiseNineteenTimesInTwenty() {
        Random random = new Random(1);
        long held = Stream.generate(() -> Estimate.of(Stream.generate(() -> Math.exp(random.nextGaussian()))
                        .limit(12)
                        .toList()))
                .limit(2000)
                .filter(estimate -> estimate.low() <= 1 && 1 <= estimate.high())
                .count();

        assertThat(held / 2000.0).isBetween(0.95, 0.98);
    }

    @Test
    void pairingCancelsADriftingMachine() {
        List<Double> baseline = List.of(10.0, 20.0, 40.0, 80.0, 160.0, 320.0);
        List<Double> variant = baseline.stream().map(time -> time * 1.5).toList();

        assertThat(Estimate.ofRatios(variant, baseline).format(2)).isEqualTo("1.50 (1.50 to 1.50)");
        assertThat(Estimate.ofDifferences(variant, baseline).format(0)).isEqualTo("30 (5 to 160)");
    }

    @Test
    void fiveRoundsClaimNoInterval() {
        assertThat(Estimate.of(List.of(1.0, 2.0, 3000.0, 4000.0, 5000.0)).format(1))
                .isEqualTo("3,000.0");
    }

    @Test
    void brokenMeasurementsAreRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> Estimate.of(List.of()));
        assertThatIllegalArgumentException().isThrownBy(() -> Estimate.ofRatios(List.of(1.0), List.of(0.0)));
        assertThatIllegalArgumentException().isThrownBy(() -> Estimate.ofRatios(List.of(1.0), List.of(1.0, 2.0)));
    }

    @Test
    void aLuckyGroupCountsOnceHoweverManyValuesItHas() {
        List<Double> lucky = List.of(0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5);

        assertThat(Estimate.ofGroups(List.of(lucky, List.of(1.0), List.of(1.0, 2.0, 9.0)))
                        .format(1))
                .isEqualTo("1.0");
        assertThat(Estimate.ofGroups(List.of(lucky)).format(1)).isEqualTo("0.5 (0.5 to 0.5)");
    }
}
