package dev.systally.tests.endpoint;

import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Program;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;

/** Prometheus's own judge of the text format. */
final class Promtool {
    private Promtool() {}

    static void accepts(Metrics metrics, Path scratch) throws IOException {
        Path file = Files.writeString(scratch.resolve("scrape.prom"), metrics.text());
        Program.of("promtool", "check", "metrics")
                .stdin(Redirect.from(file.toFile()))
                .run()
                .succeeded();
    }
}
