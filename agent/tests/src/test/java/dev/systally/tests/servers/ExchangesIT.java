package dev.systally.tests.servers;

import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Kafka;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Postgres;
import dev.systally.tests.fixture.Redis;
import java.io.IOException;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Real clients against real servers. */
class ExchangesIT {
    private static final String WHOLE_RUN = "window=30m";

    @Nested
    class Common extends ExchangesContract {
        @Override
        Jvm command() throws IOException {
            return Stack.named("clients")
                    .command()
                    .agent(WHOLE_RUN)
                    .property("redis.port", keep(Redis.start()).port());
        }

        @Test
        void aStageThatAnotherRequestSetsOffHasNoneOfItsLines() throws IOException {
            checkThatAGuestIsNotBlamedForItsHostsLoop();
        }
    }

    abstract static class WithEveryServer extends ExchangesContract {
        private final String stack;

        WithEveryServer(String stack) {
            this.stack = stack;
        }

        @Override
        Jvm command() throws IOException {
            return Stack.named(stack)
                    .command()
                    .agent(WHOLE_RUN)
                    .property("redis.port", keep(Redis.start()).port())
                    .property("postgres.port", keep(Postgres.start()).port())
                    .property("kafka.port", keep(Kafka.start()).port());
        }
    }

    @Nested
    @LongForm
    class OnNetty41 extends WithEveryServer {
        OnNetty41() {
            super("clients-netty-4.1");
        }
    }

    @Nested
    @LongForm
    class OnNetty42 extends WithEveryServer {
        OnNetty42() {
            super("clients-netty-4.2");
        }
    }
}
