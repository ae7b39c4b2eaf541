package dev.systally.runtime.cure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.report.FlushReasons;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReasonTest {
    @ParameterizedTest
    @EnumSource
    void theReportExplainsIt(Reason reason) {
        assertThat(FlushReasons.meaning(reason.name().toLowerCase(Locale.ROOT))).isNotEmpty();
    }
}
