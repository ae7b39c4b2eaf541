package dev.systally.tests.budgets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Postgres;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@LongForm
class WrittenBudgetIT {
    @Test
    void passesUnchangedCodeOnVirtualThreadsAndFailsAQueryMoreInALoop(@TempDir Path folder) {
        Path budget = folder.resolve("budget");
        try (Postgres postgres = Postgres.start()) {
            Jvm.cli("check", report(postgres, 1, 1), "--write-budget", budget)
                    .run()
                    .succeeded();
            assertThat(budget).content().contains("exchanges=4");

            // The number of carriers changes how often a read finds nothing, and who wakes whom.
            for (int carriers : new int[] {1, 2, 8}) {
                Jvm.cli("check", report(postgres, 1, carriers), "--budget", budget)
                        .run()
                        .succeeded();
            }

            Path xml = folder.resolve("out/budget.xml");
            Path markdown = folder.resolve("out/budget.md");
            Jvm.cli("check", report(postgres, 2, 2), "--budget", budget, "--junit", xml, "--markdown", markdown)
                    .run()
                    .exitedWith(1);
            assertThat(xml).content().contains("exchanges 6 per request, over the budget of 4", "(Invoices.java:");
            assertThat(markdown).content().contains("`exchanges`", "| 4 | OVER |", "(Invoices.java:");
        }
    }

    private static Path report(Postgres postgres, int queries, int carriers) {
        return Jvm.main(Invoices.class)
                .on(Jdk.JDK25)
                .agentExactly("port=off,report=report.json")
                .property("jdk.virtualThreadScheduler.parallelism", carriers)
                .args(postgres.jdbcUrl(), queries)
                .run()
                .succeeded()
                .folder()
                .resolve("report.json");
    }
}
