package dev.systally.probe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import org.junit.jupiter.api.Test;

class FaultLogTest {
    @Test
    void onlyOurOwnMessagesAreRepeated() {
        assertThat(FaultLog.describe(catchThrowable(() -> Integer.parseInt("a client's text"))))
                .isEqualTo("java.lang.NumberFormatException");
        assertThat(FaultLog.describe(new IllegalStateException("it has no field")))
                .endsWith("it has no field");
    }
}
