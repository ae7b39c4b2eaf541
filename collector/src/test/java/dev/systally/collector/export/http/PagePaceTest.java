package dev.systally.collector.export.http;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PagePaceTest {
    @ParameterizedTest
    @CsvSource({"5, 3000", "7, 3000", "40, 16000", "70, 28000", "2000, 30000"})
    void aPageIsAskedToWaitInProportionToWhatItCosts(long costMillis, long waitMillis) {
        PagePace pace = new PagePace();
        long now = 0;
        for (int refresh = 0; refresh < 200; refresh++) {
            pace.worked(costMillis * 1_000_000, now * 1_000_000);
            now += pace.waitMillis(30_000);
        }
        assertThat(pace.waitMillis(30_000)).isEqualTo(waitMillis);
    }
}
