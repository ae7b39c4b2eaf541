package dev.systally.spool;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConsoleRuleTest {
    @ParameterizedTest
    @CsvSource({
        // The dead JVM, the starting one, whether spool.dir is set, whether every JVM inherits the agent.
        "app-1.0.jar a, app-1.1.jar b, true, true, PRINT",
        "app.jar, OptionsParser, true, true, KEEP",
        "app.jar, '', true, true, KEEP",
        "app.jar, Renamed, true, false, PRINT",
        "'', app.jar, true, true, PRINT",
        "app.jar a, app.jar a, false, true, PRINT",
        "tool.jar a, tool.jar b, false, false, PUT_ASIDE",
        "'', '', false, false, PUT_ASIDE"
    })
    void onlyARestartPrintsADeadProcesssOutput(
            String dead, String starting, boolean chosen, boolean inherited, ConsoleRule.Action expected) {
        ConsoleRule rule = new ConsoleRule.AtStart(Invocation.of(starting, "/srv"), chosen, inherited);

        assertThat(rule.forWriter(Invocation.of(dead, "/srv"))).isEqualTo(expected);
    }
}
