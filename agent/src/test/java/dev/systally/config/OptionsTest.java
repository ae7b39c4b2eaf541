package dev.systally.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsTest {
    static Options read(String arguments) {
        return Options.load(arguments, new Properties(), Map.of());
    }

    @Test
    void withNothingSetItServesOnLoopbackAndBatchesNothing() {
        Options options = read("");
        assertThat(options.mistakes()).isEmpty();
        assertThat(options.host() + ":" + options.port()).isEqualTo("127.0.0.1:17970");
        assertThat(options.batchLabel()).isEqualTo("off");
        assertThat(options.routesMax()).isEqualTo(200);
        assertThat(options.batchSize()).isEqualTo(65_536);
        assertThat(options.batchDelayNanos()).isEqualTo(50_000_000);
        assertThat(options.batchSocketDelayNanos()).isEqualTo(1_000_000);
        assertThat(options.metricsFile()).isNull();
        assertThat(options.report()).isNull();
        assertThat(options.spoolOff()).isFalse();
    }

    @Test
    void argumentsBeatPropertiesBeatTheEnvironmentBeatsTheFile(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("a"), "port=4\nhost=file\nroutes.max=4\nbatch.size=4k");
        Properties properties = new Properties();
        properties.putAll(Map.of("systally.port", "2", "systally.host", "property"));
        Map<String, String> environment = Map.of(
                "SYSTALLY_PORT", "3", "SYSTALLY_HOST", "env", "SYSTALLY_ROUTES_MAX", "3", "SYSTALLY_CONFIG", file + "");

        Options options = Options.load("port=1", properties, environment);

        assertThat(options.port()).isEqualTo(1);
        assertThat(options.host()).isEqualTo("property");
        assertThat(options.routesMax()).isEqualTo(3);
        assertThat(options.batchSize()).isEqualTo(4096);
    }

    @Test
    void otherPeoplesVariablesAreNoMistakes() {
        Map<String, String> environment = Map.of("SYSTALLY_PORT", "tcp://10.0.0.1:80", "SYSTALLY_VERSION", "1");
        assertThat(Options.load("", new Properties(), environment).mistakes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"64kib, 65536", "64 KB, 65536", "1.5k, 1536", "1M, 1048576", "100, 100", "16B, 16"})
    void readsSizes(String text, int bytes) {
        assertThat(read("batch.size=" + text).batchSize()).isEqualTo(bytes);
    }

    @ParameterizedTest
    @CsvSource({"20MS, 20000000", "0.5 s, 500000000", "200us, 200000", "200µs, 200000", "1min, 60000000000"})
    void readsTimes(String text, long nanos) {
        assertThat(read("batch.delay=" + text).batchDelayNanos()).isEqualTo(nanos);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "prot=1 | prot=1 is not an option. Did you mean port?",
                "port=70000 | port=70000 is not valid. Use a port from 0 to 65535, or off.",
                "port | port has no value.",
                "host=a:80 | without a port",
                "report=a.pdf | ends in .txt, .json or .html",
                "routes=/a,/b | routes=/a,/b is not valid",
                "routes=/a,routes=/b | Join the values with +.",
                "request.methods=a.B.c | com.acme.Consumer#handle",
                "colour=red | The options are port, host,"
            })
    void aMistakeIsOneLineAndLeavesTheRestInForce(String wrong, String told) {
        Options options = read("batch=logs,routes.max=7," + wrong);
        assertThat(options.mistakes()).singleElement().asString().contains(told);
        assertThat(options.routesMax()).isEqualTo(7);
        assertThat(options.batchLabel()).isEqualTo("logs");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "batch=log",
                "batch=logs,files",
                "batch=off+logs",
                "batch.size=1GiB",
                "batch.delay=50",
                "batch.exlude=*.db",
                "bacth.exclude=*.db",
                "exclude=*.db",
                "batch.exclude=*.db,*.wal",
                "spooldir=/x",
                "confg=/x",
                "config=/no/such/file"
            })
    void aMistakeAboutBatchingLeavesItOff(String wrong) {
        Options options = read("batch=all," + wrong);
        assertThat(options.mistakes()).singleElement().asString().endsWith("Batching is off.");
        assertThat(options.batchLabel()).isEqualTo("off");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(other)", "", "tcp:out:*:6379", "tcp:out:10.0.0.7:*"})
    void anExclusionCouldMeanAnySocketPastACap(String label) {
        assertThat(read("batch=sockets").batchTargets().test(label)).isTrue();
        assertThat(read("batch.exclude=tcp:out:10.0.0.7:6379").batchTargets().test(label))
                .isFalse();
    }

    @Test
    void allLeavesOutDatagrams() {
        assertThat(read("batch=all").batches(BatchMode.DATAGRAMS)).isFalse();
        assertThat(read("batch=datagrams+all").batchLabel()).isEqualTo("all+datagrams");
        assertThat(read("batch=logs+files+reads+datagrams").batchLabel()).isEqualTo("logs+files+reads+datagrams");
    }

    @Test
    void laterOptionsLeaveTheOthersAsTheyAre() {
        Options options = read("port=1,batch=logs,report=a.txt,prot=2").with("batch=Files+LOGS,report=");
        assertThat(options.port()).isEqualTo(1);
        assertThat(options.batchLabel()).isEqualTo("logs+files");
        assertThat(options.report()).isNull();
        assertThat(options.mistakes()).isEmpty();
    }

    @Test
    void onlyRelativePathsAreMovedToAnotherFolder() {
        assertThat(Options.withPathsFrom(
                        Path.of("/here"), "config=a,report=stderr,spool.dir=OFF,metrics.file=/m,host=b"))
                .isEqualTo("config=/here/a,report=stderr,spool.dir=OFF,metrics.file=/m,host=b");
    }

    @ParameterizedTest
    @CsvSource({
        "*.log, /var/log/app.log, true",
        "*.log, /var/app.log/x, false",
        "/var/*.log, /var/log/app.log, false",
        "/var/**/*.log, /var/app.log, true",
        "/var/**, /var/log/app.log, true",
        "/data, /data/a/b, true",
        "/data, /database/a, false",
        "logs/, /srv/logs/a, true",
        "app.???, /app.log, true",
        "*.LOG, /app.log, false",
        "STDOUT, stdout, true",
        "tcp:out:*:6379, tcp:out:10.0.0.1:6379, true",
        "tcp:in:80, tcp:in:8080, false"
    })
    void globsSelectTargets(String glob, String target, boolean matches) {
        assertThat(read("batch.include=" + glob).batchTargets().test(target)).isEqualTo(matches);
        assertThat(read("batch.exclude=" + glob).batchTargets().test(target)).isEqualTo(!matches);
    }
}
