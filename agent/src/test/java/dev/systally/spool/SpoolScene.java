package dev.systally.spool;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A log, and a folder for the spools of dead processes. */
abstract class SpoolScene {
    static final String EARLIER = "earlier\n";
    static final String HELD = "held one\nheld two\n";

    Path spools;
    Path file;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        Assumptions.assumeTrue(OS.LINUX.isCurrentOs(), "spools need Linux");
        spools = Files.createDirectory(folder.resolve("spools"), SpoolFolder.permissions("rwx------"));
        file = Files.writeString(folder.resolve("app.log"), EARLIER);
    }

    SpoolImage held() throws IOException {
        return new SpoolImage(SpoolImage.APPEND, file, EARLIER.length(), HELD);
    }

    void append(String text) throws IOException {
        Files.writeString(file, text, StandardOpenOption.APPEND);
    }

    SpoolFolder folder() throws IOException {
        return SpoolFolder.named(spools.toString());
    }

    Recovery recover() throws IOException {
        return Recovery.byHand(folder(), false);
    }

    void assertDelivered(String content) throws IOException {
        assertThat(recover().problems()).isEmpty();
        assertThat(Files.readString(file)).isEqualTo(content);
        assertThat(spools).isEmptyDirectory();
    }

    void assertPutAside(String why, String content) throws IOException {
        String said = String.join("\n", recover().delivered());
        try (Stream<Path> files = Files.list(spools)) {
            assertThat(files).singleElement().satisfies(aside -> {
                assertThat(aside).hasContent(content).hasExtension("recovered");
                assertThat(said).contains(why, aside.toString());
            });
        }
    }
}
