package dev.systally.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PushUrlTest {
    @ParameterizedTest
    @CsvSource({
        "http://otel_collector:4318, false, '', otel_collector:4318, /v1/metrics",
        "HTTPS://a.example/, true, '', a.example:443, /v1/metrics",
        "http://[::1]/otlp/v1/metrics?key=a+b, false, '', [::1]:80, /otlp/v1/metrics?key=a+b",
        "https://me@acme:p%2Fw==@a.example:8443/in, true, me@acme:p%2Fw==, a.example:8443, /in"
    })
    void readsTheParts(String text, boolean tls, String credentials, String shown, String path) {
        PushUrl url = OptionsTest.read("otlp=" + text).otlp();

        assertThat(List.of(url.tls, url.credentials, url.toString(), url.path))
                .containsExactly(tls, credentials, shown, path);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "otlp=grpc://me:s3cret@localhost",
                "otlp=me:s3cret@localhost:4318",
                "otlp=http://me:s3cret@localhost:99999",
                "otlp=http://s3cret:12/34@localhost",
                "otlp=http://s3cret:12,s3cret@localhost",
                "otlp=http://localhost/in?a=1,key=s3cret",
                "otpl=http://localhost/s3cret",
                "otlp:http://me:s3cret@localhost",
                "otlp.headers=a=s3cret,b=s3cret",
                "headers=Authorization=s3cret"
            })
    void aMistakeSendsNothingAndRepeatsNoSecret(String arguments) {
        Options options = OptionsTest.read(arguments);

        assertThat(options.otlp()).isNull();
        assertThat(options.mistakes()).singleElement().asString().doesNotContain("s3cret");
        assertThat(Options.shown("port=0," + arguments)).startsWith("port=0,").doesNotContain("s3cret");
    }

    @Test
    void aConfigFileKeepsItsSecretsToo() throws IOException {
        String file = "OTEL_EXPORTER_OTLP_HEADERS=key=s3cret\nhttps://me:s3cret@localhost";
        Resolution resolution = new Resolution();

        resolution.take(ConfigFile.parse(file.getBytes(UTF_8), " in f"));

        assertThat(resolution.finish(Map.of()).mistakes()).hasSize(2).noneMatch(line -> line.contains("s3cret"));
    }

    @Test
    void aMisspeltOptionAfterTheUrlIsStillNamed() {
        Options options = OptionsTest.read("otlp=http://localhost:4318,prot=1");

        assertThat(options.otlp()).hasToString("localhost:4318");
        assertThat(options.mistakes()).containsExactly("prot=1 is not an option. Did you mean port?");
    }
}
