package dev.systally.tests.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Program;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StackScriptIT {
    private static final Path SCRIPT = Shipped.path("/samples/monitoring/stack.sh");

    @Test
    void saysHowToInstallWhatIsMissing(@TempDir Path empty) {
        assertThat(Program.of("bash", SCRIPT)
                        .env("PATH", empty)
                        .run()
                        .exitedWith(1)
                        .stderr())
                .contains("Not on the PATH: prometheus alertmanager curl", "apt-get install");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--minutes", "--interval", "--webhook", "--grafana"})
    void namesABadArgument(String option) {
        assertThat(Program.of(SCRIPT, option, "soon").run().exitedWith(2).stderr())
                .startsWith(option);
    }
}
