package dev.systally.tests.findings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Code that nobody wrote for these tests. */
class WireMockIT {
    @Test
    void servingABodyFileIsAStatStorm(@TempDir Path root) throws IOException {
        Files.writeString(Files.createDirectory(root.resolve("__files")).resolve("hello.txt"), "hello");
        Files.writeString(Files.createDirectory(root.resolve("mappings")).resolve("hello.json"), """
                {"request": {"method": "GET", "url": "/hello"}, "response": {"bodyFileName": "hello.txt"}}""");
        try (Running wireMock = Jvm.jar(Project.target().resolve("wiremock.jar"))
                .agent(Report.AT_EXIT + ",routes=/hello")
                .args("--bind-address", "127.0.0.1", "--port", 0, "--root-dir", root)
                .start()) {
            URI url = URI.create(
                    "http://127.0.0.1:" + wireMock.awaitStdout("^port: +(\\d+)").group(1) + "/hello");
            for (int i = 0; i < 100; i++) {
                assertThat(Http.get(url)).isEqualTo("hello");
            }
            assertThat(Report.of(wireMock.stop()).on("/hello"))
                    .filteredOn(finding -> finding.finding().equals("stat-storm"))
                    .singleElement()
                    .satisfies(finding -> assertThat(finding.site()).startsWith("com.github.tomakehurst.wiremock."));
        }
    }
}
