package dev.systally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void everyCommandHasHelpAndARowInTheManual() throws IOException {
        String manual = Files.readString(Path.of("../docs/commands.md"));
        for (String command : Main.commandLine().getSubcommands().keySet()) {
            assertThat(run(command, "--help")).isZero();
            assertThat(out.toString()).contains("systally " + command);
            assertThat(manual).contains("| `" + command + " ");
        }
        assertThat(err.toString()).isEmpty();
    }

    @Test
    void printsTheVersion() {
        assertThat(run("--version")).isZero();
        assertThat(out.toString()).matches("systally \\d+\\.\\d+\\.\\d+\\S*\\R");
    }

    @Test
    void withNoCommandItShowsHowToUseTheJar() {
        assertThat(run()).isEqualTo(2);
        assertThat(err.toString()).contains("-javaagent:systally.jar", "detach");
    }

    @ParameterizedTest
    @CsvSource({
        "atach, Did you mean: systally attach",
        "run mvn package, give the command after --",
        "run --, give the command after --",
        "run prot=1 -- true, Did you mean port?",
        "run -o . -- true, -o takes a file",
        "run -o pom.xml/report.json -- true, cannot write",
        "run -- echo \uFFFD, LC_ALL",
        "detach, Missing required parameter",
        "detach 0, is not a process id",
        "attach shop.jar, is not a process id",
        "attach 999999999 prot=1, Did you mean port?"
    })
    void badUsageNamesTheCause(String arguments, String told) {
        assertThat(run(arguments.split(" "))).isEqualTo(2);
        assertThat(err.toString()).contains(told);
        assertThat(out.toString()).isEmpty();
    }

    private int run(String... arguments) {
        return Main.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments);
    }
}
