package dev.systally.probe.jdk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.condition.OS.LINUX;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(LINUX)
class NativeCensusTest {
    @Test
    void findsOnlyTheNativesForIoThatALaterJdkAdds(@TempDir Path lib) throws IOException {
        for (String name : List.of("libjava.so", "libnio.so", "libnet.so")) {
            Files.copy(Path.of(System.getProperty("java.home"), "lib", name), lib.resolve(name));
        }
        String added = String.join(
                "\0",
                "",
                "Java_sun_nio_ch_Net_send_1all__IJ",
                "Java_java_io_Pipe_00024End_write0",
                "Java_sun_nio_ch_Fresh_initIDs",
                "Java_java_lang_Thread_yield1",
                "");
        Files.writeString(lib.resolve("libnio.so"), added, ISO_8859_1, APPEND);

        assertThat(new NativeCensus().unknownIn(lib.toFile()))
                .containsExactly("java.io.Pipe$End.write0", "sun.nio.ch.Net.send_all");
    }

    @Test
    void provesNothingOfAJdkWithoutItsLibraries(@TempDir Path empty) {
        assertThatIOException().isThrownBy(() -> new NativeCensus().unknownIn(empty.toFile()));
    }
}
