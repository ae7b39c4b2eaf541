package dev.systally.probe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.model.ProbeState;
import dev.systally.config.Options;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProbeRunTest {
    private static final String HANDLER = "org/eclipse/jetty/server/Handler";

    @ParameterizedTest
    @CsvSource({"false, FAILED", "true, WAITING"})
    void onlyAnOpenLoaderCanShowThatAHookPointIsGone(boolean closed, ProbeState expected, @TempDir Path folder)
            throws IOException {
        Path handler = folder.resolve(HANDLER + ".class");
        Files.createDirectories(handler.getParent());
        Files.createFile(handler);
        ProbeRun run = new ProbeRun(new Listing("jetty", "server.JettyProbe"), Options.load(""), message -> {});
        URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null);
        assertThat(run.probe(loader, "", HANDLER)).isNotNull();
        if (closed) {
            loader.close();
        }

        assertThat(run.status().state()).isEqualTo(expected);
        loader.close();
    }
}
