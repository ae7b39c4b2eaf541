package dev.systally.benchmark.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RoundsTest {
    @Test
    void everyCaseRunsOnceARoundAndTakesEveryPlace() throws Exception {
        List<String> cases = List.of("a", "b", "c");
        AtomicInteger clock = new AtomicInteger();

        Rounds<String, Integer> rounds = Rounds.run(30, cases, new Random(1), name -> clock.getAndIncrement());

        for (String name : cases) {
            assertThat(rounds.of(name).stream().map(tick -> tick / 3))
                    .containsExactlyElementsOf(IntStream.range(0, 30).boxed().toList());
            assertThat(rounds.of(name, tick -> tick % 3)).contains(0.0, 1.0, 2.0);
        }
    }

    @Test
    void aCaseWithFewerRoundsIsPairedWithTheFirstOfTheBaseline() throws Exception {
        AtomicInteger baselines = new AtomicInteger();

        Rounds<String, Integer> rounds = Rounds.run(
                name -> name.equals("slow") ? 3 : 9,
                List.of("baseline", "slow"),
                new Random(1),
                name -> name.equals("slow") ? 100 : baselines.incrementAndGet());

        assertThat(rounds.of("baseline")).hasSize(9);
        assertThat(rounds.difference("slow", "baseline", value -> value).median())
                .isEqualTo(98);
    }
}
