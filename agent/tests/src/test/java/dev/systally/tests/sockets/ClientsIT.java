package dev.systally.tests.sockets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Postgres;
import dev.systally.tests.fixture.Program;
import dev.systally.tests.fixture.Redis;
import dev.systally.tests.sockets.client.PostgresClient;
import dev.systally.tests.sockets.client.RedisClients;
import dev.systally.tests.sockets.client.TlsClients;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real clients against real servers give the same results with batching as with no agent. */
@LongForm
class ClientsIT {
    private static void sameResults(Class<?> client, int lines, Object... arguments) {
        Finished plain = Jvm.main(client).args(arguments).run().succeeded();
        Finished batched = Jvm.main(client)
                .agent("port=off,batch=all")
                .args(arguments)
                .run()
                .succeeded();

        assertThat(batched.stdout()).isEqualTo(plain.stdout()).hasLineCount(lines);
        assertThat(batched.metrics().count("systally_batch_writes_total", "mode", "sockets"))
                .isPositive();
        assertThat(batched.metrics().count("systally_batch_lost_bytes_total")).isZero();
    }

    @Test
    void httpClientAndSslSocketOverTls(@TempDir Path folder) {
        Path keys = folder.resolve("keys.p12");
        String options =
                "-genkeypair -keyalg EC -dname CN=test -ext san=ip:127.0.0.1 -storepass secret -keystore keys.p12";
        Program.of(Jdk.CURRENT.tool("keytool"), (Object[]) options.split(" "))
                .directory(folder)
                .run()
                .succeeded();

        sameResults(TlsClients.class, 2, keys, "secret");
        Jvm upload = Jvm.main(TlsClients.class).agent("port=off,batch=sockets," + ScenarioRun.NO_TIMER);
        assertThat(upload.args(keys, "secret", "dead").run().succeeded().stdout())
                .isEqualTo("told; closed: true\n".repeat(2));
    }

    @Test
    void jedisAndLettuceAgainstRedis() {
        try (Redis redis = Redis.start()) {
            sameResults(RedisClients.class, 4, redis.port());
        }
    }

    @Test
    void theJdbcDriverAgainstPostgres() {
        try (Postgres postgres = Postgres.start()) {
            sameResults(PostgresClient.class, 4, postgres.port());
        }
    }
}
