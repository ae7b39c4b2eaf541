package dev.systally.tests.servers;

import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Redis;
import java.io.IOException;
import org.junit.jupiter.api.Nested;

/** Real clients against real servers. */
class ExchangesIT {
    @Nested
    class Common extends ExchangesContract {
        @Override
        Jvm command() throws IOException {
            return Stack.named("clients")
                    .command()
                    .agent()
                    .property("redis.port", keep(Redis.start()).port());
        }
    }
}
